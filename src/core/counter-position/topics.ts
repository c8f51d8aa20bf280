import { english, guessLanguage, type Language } from './language';
import type { Objection } from './objection';
import { isUnspaced } from './words';

/** So many words of other fields show another subject. It takes more to outweigh one shared word. */
const FOREIGN_WORDS = [3, 4];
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
	const topicsIn = (stems: Set<string>) =>
		[...stems].flatMap((stem) => [...topicsOf(stem, language)]);
	const inSubject = new Set(topicsIn(subject.stems));
	if (topicsIn(whole.content).some((topic) => inSubject.has(topic))) return false;
	const foreign = [...whole.specific].filter((stem) => topicsOf(stem, language).size > 0);
	if (inSubject.size > 0 && foreign.length >= FOREIGN_WORDS[shared]) return true;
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
function topicsOf(stem: string, language: Language): ReadonlySet<string> {
	return language.topics.get(stem) ?? english().topics.get(stem) ?? new Set();
}
