import { english, guessLanguage, type Language } from './language';
import type { Objection } from './objection';
import { isUnspaced } from './words';

/** So many words of another field show another subject, and so many more outweigh a shared word. */
const FOREIGN_WORDS = 2;
/** With fewer specific words, sharing none with the call may be chance. */
const UNRELATED_WORDS = { fields: 10, text: 12 };

/**
 * A sound objection often shares no word with its call: "chargeback" belongs with "refund".
 * So this asks for signs of another subject, and says no wherever it cannot tell.
 */
export function isOffTopic(objection: Objection): boolean {
	const { whole, assumption, subject, language } = objection;
	const shared = whole.specific.size - whole.adds(subject.known);
	if (shared > 1 || !isComparable(objection)) return false;
	const inText = countTopics(whole.specific, language);
	const inSubject = countTopics(subject.stems, language);
	if ([...inText.keys()].some((topic) => inSubject.has(topic))) return false;
	const foreign = Math.max(0, ...inText.values());
	if (inSubject.size > 0 && foreign >= FOREIGN_WORDS * (shared + 1)) return true;
	const enough = assumption ? UNRELATED_WORDS.fields : UNRELATED_WORDS.text;
	return language === english() && shared === 0 && whole.specific.size >= enough;
}

/** Texts in two languages share no words, whatever they are about. */
function isComparable({ subject: { reason }, language, certain }: Objection): boolean {
	if (!certain || language.topics.size === 0) return false;
	if (!language.spaced && reason.words.some(isUnspaced)) return true;
	const hasGrammar = reason.words.some((word) => language.isGrammar(word));
	return hasGrammar && guessLanguage(reason.words).language === language;
}

/** Tools and technical terms have English names in text of any language. */
function countTopics(stems: ReadonlySet<string>, language: Language): Map<string, number> {
	const counts = new Map<string, number>();
	for (const stem of stems) {
		for (const topic of language.topics.get(stem) ?? english().topics.get(stem) ?? []) {
			counts.set(topic, (counts.get(topic) ?? 0) + 1);
		}
	}
	return counts;
}
