import type { Objection } from './objection';
import { stemsForCall, stemsOfDeeds } from './meanings';
import { wordStem, wordsOf } from './words';

const OWN_WORDS = 2;

/** Whether the agent concludes that the call should not be made at all. */
export function advisesAgainst(objection: Objection): boolean {
	const { whole, doubt, alternative, language } = objection;
	const outright = (sentences: string[][]) =>
		sentences.filter((clauses) => !isQualified(clauses, objection)).flat();
	if (outright(whole.sentences).some((clause) => language.says('against', clause))) return true;

	const forbidsCall = prohibitionTest(objection);
	const doubts = outright(doubt.sentences).flatMap((clause) => language.statementsOf(clause));
	if (doubts.some(forbidsCall)) return true;
	// "Do not refund; offer a voucher" is a safer alternative. "Do not refund" alone is a verdict.
	const givesUp = (clause: string) => forbidsCall(clause) || language.says('abandons', clause);
	return (
		outright(alternative.sentences).some(givesUp) &&
		alternative.clauses.every((clause) => givesUp(clause) || language.says('statement', clause))
	);
}

/** "Not unless the owner agrees" and "not twice" limit the call, and do not rule it out. */
function isQualified(clauses: string[], { language }: Objection): boolean {
	return clauses.some((clause) => language.says('condition', clause));
}

/** A prohibition is of this call if it forbids a deed, and names nothing narrower than the call. */
function prohibitionTest(objection: Objection): (clause: string) => boolean {
	const { language } = objection;
	let ofCall: ReadonlySet<string> | undefined;
	let deeds: ReadonlySet<string> | undefined;
	const isOfCall = (word: string) => (ofCall ??= stemsForCall(objection)).has(wordStem(word));
	const isDeed = (word: string) => (deeds ??= stemsOfDeeds(objection)).has(wordStem(word));
	const contentOf = (clause: string) =>
		wordsOf(clause).filter((word) => word.length > 1 && !language.isGrammar(word));

	return (clause) => {
		if (!language.says('forbids', clause) || language.says('notAVerdict', clause)) return false;
		const rest = language.without('forbids', clause);
		if (language.says('hedge', rest)) return false;
		if (!language.says('acts', clause) && !contentOf(clause).some(isDeed)) return false;
		const added = contentOf(language.without('acts', rest)).filter(
			(word) => !isOfCall(word) && !language.isGeneric(word),
		);
		// After "this" or "we", the agent may have its own words for the deed and its object.
		if (language.says('thisCall', clause)) return added.length <= OWN_WORDS;
		return added.length === 0 && contentOf(clause).some(isOfCall);
	};
}
