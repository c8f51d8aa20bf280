import { guessLanguage, SHORT } from './languages';
import { stemsForCall } from './meanings';
import type { Objection } from './objection';
import type { Passage } from './passage';
import { wordStem } from './words';

/** With fewer specific words, sharing none with the call may be chance. */
const UNRELATED_WORDS = 8;

/**
 * A sound objection often shares no word with its call: "chargeback" belongs with "refund".
 * So this also asks for a sign of another subject, and says no wherever it cannot tell.
 */
export function isOffTopic(objection: Objection): boolean {
	const { whole, doubt, alternative, subject } = objection;
	// "She" or "already" leans on the call without naming it.
	if (doubt.says('pointsAtCall')) return false;
	const hasOwnMatter = [...doubt.specific].some((stem) => alternative.specific.has(stem));
	if (!(hasOwnMatter || standsAlone(objection)) || !isComparable(objection)) return false;
	const ofCall = stemsForCall(objection);
	const shared = [...whole.specific].filter((stem) => ofCall.has(stem));
	if (shared.length !== 1 || !hasOwnMatter) return shared.length === 0;
	// A "tax rate" is no "error rate".
	return [whole, subject.reason].every((passage) => onlyEndsCompounds(shared[0], passage));
}

/** Texts in two languages share no words, whatever they are about. */
export function isComparable({ subject, language, certain }: Objection): boolean {
	if (!certain || !language.knows('pointsAtCall')) return false;
	const { words } = subject.reason;
	const guess = guessLanguage(subject.reasonText, words);
	return guess.language === language && (guess.certain || words.length <= SHORT);
}

/** Three full parts, none of which leans on the call. */
function standsAlone({ whole, assumption, subject }: Objection): boolean {
	const isFull = assumption !== undefined && subject.reason.words.length > 0;
	return isFull && whole.specific.size >= UNRELATED_WORDS && !whole.says('pointsAtCall');
}

function onlyEndsCompounds(stem: string, { clauses, language }: Passage): boolean {
	const before = clauses.flatMap((clause) => {
		const words = clause.split(' ');
		return words.flatMap((word, at) => (wordStem(word) === stem ? (words[at - 1] ?? '') : []));
	});
	return before.length > 0 && before.every((word) => word !== '' && !language.isGrammar(word));
}
