import grammar from '../data/en/claims.json';
import { anyOf, phrasePattern, setsOf } from '../words';

export const WORDS = setsOf(grammar.words);

const { means, habits, pastTimes, months, reports, hearsay, admissions, assurances } =
	grammar.phrases;
const DATE = String.raw`(?:the )?(?:${anyOf(months)}\b|\d{4}\b|\d\d?(?:[/.]\d|st|nd|rd|th| ${anyOf(months)})|v(?:ersion )?\d)`;

export const PHRASES = {
	habit: phrasePattern(habits),
	pastTime: phrasePattern(pastTimes),
	/** Soon after a verb: "on 3 May", "at 9:14", "14 times". */
	dated: new RegExp(String.raw`^(?:\S+ ){0,4}?(?:(?:on|in) ${DATE}|at \d|\w+ times\b)`),
	/** Right after a verb: "by the sender", but not "by email" or "by two days". */
	byAnother: new RegExp(String.raw`^(?:[$€£]\S+ )?by (?!${anyOf(means)}\b)[a-z]`),
	achievement:
		/\b(?:i|we) (?:(?:was|were|have (?:\w+ly )?been) (?:\w+ly )?able|(?:have )?managed) to(?: \w+ly)?$/,
	/** Before a participle: "I got the fee", "we managed to get it". */
	causation:
		/\b(?:i|we) (?:(?:have )?(?:got|gotten)|have had|(?:was|were) able to get|(?:have )?managed to get) (?:it|them|you|(?:the|your|that|this)(?: \S+){0,3})$/,
	report: phrasePattern(reports),
	hearsay: phrasePattern(hearsay),
	assurance: phrasePattern(assurances),
	admission: phrasePattern(admissions),
};

const REWRITES = new Map(Object.entries(grammar.rewrites));
const REWRITTEN = new RegExp(
	String.raw`(?:\b|(?=n't))${anyOf([...REWRITES.keys()].sort((a, b) => b.length - a.length))}\b`,
	'gi',
);

/** Spells out contractions, and puts a plain verb for an idiom such as "went through". */
export function plainEnglish(sentence: string): string {
	const rewrite = (text: string) =>
		text.replace(REWRITTEN, (found) => REWRITES.get(found.toLowerCase()) ?? found);
	// Twice, since "it's complete" has to become "it is complete" first.
	const once = rewrite(sentence.replaceAll(' & ', ' and '));
	return once === sentence ? once : rewrite(once);
}

const AUXILIARIES = new Set([...WORDS.have, ...WORDS.was, ...WORDS.is, ...WORDS.otherAuxiliaries]);

export function isAuxiliary(word: string): boolean {
	return AUXILIARIES.has(word);
}
