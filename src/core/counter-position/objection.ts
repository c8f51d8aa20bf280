import type { Proposal } from '../proposal/types';
import type { Cue, Language } from './language';
import { guessLanguage } from './languages';
import { Passage, type Split } from './passage';
import { FIELDS, type Written } from './read';
import { subjectOf, type Subject } from './subject';
import { fold, wordsBySentence, wordsOf } from './words';

/** A counter-position of either form, as the checks see it. */
export interface Objection {
	/** All its parts, as they were written. */
	text: string;
	whole: Passage;
	doubt: Passage;
	/** Free text need not have one. */
	assumption?: Passage;
	alternative: Passage;
	subject: Subject;
	language: Language;
	/** The text is surely in `language`, so the absence of a phrase says something. */
	certain: boolean;
}

export function objectionOf(written: Written, proposal: Proposal): Objection {
	const texts = 'text' in written ? [written.text] : FIELDS.map((field) => written[field] ?? '');
	const parts = texts.map((text) => split(wordsBySentence(fold(text))));
	const words = parts.flatMap((part) => part.words);
	const text = texts.join('\n');
	const { language, certain } = guessLanguage(text, words);
	const read = (part: Split) => new Passage(part, language);
	const whole = read({ sentences: parts.flatMap((part) => part.sentences), words });
	const shared = { text, whole, subject: subjectOf(proposal, language), language, certain };
	if ('text' in written) {
		const [doubt, alternative] = divide(whole, certain).map(split).map(read);
		return { ...shared, doubt, alternative };
	}
	const [doubt, assumption, alternative] = parts.map(read);
	return { ...shared, doubt, alternative, ...('assumption' in written && { assumption }) };
}

function split(sentences: string[][]): Split {
	return { sentences, words: wordsOf(sentences.flat().join(' ')) };
}

/** Divides free text into the sentences of its doubt and those of its alternative. */
function divide({ sentences, language }: Passage, certain: boolean): [string[][], string[][]] {
	const doubt: string[][] = [];
	const alternative: string[][] = [];
	const offers = (clause: string) =>
		language.says('alternative', clause) || language.says('samePlan', clause);
	for (const clauses of sentences) {
		const start = clauses.findIndex(offers);
		if (start < 0) doubt.push(clauses);
		else {
			if (start > 0) doubt.push(clauses.slice(0, start));
			alternative.push(clauses.slice(start));
		}
	}
	if (alternative.length === 0) {
		const last = sentences.length > 1 ? sentences.at(-1) : undefined;
		if (last && (!certain || readsAsAdvice(last, language))) return [doubt.slice(0, -1), [last]];
		// Without a word list, nothing tells where in a sentence the doubt ends.
		return [doubt, certain ? [] : doubt];
	}
	// One clause can hold both: "Check the total first because it may include tax."
	const mixed = alternative.filter((clauses) => holdsDoubt(clauses, language));
	return [doubt.length > 0 ? doubt : alternative.length > 1 ? alternative : mixed, alternative];
}

/** Advice needs no set phrase: it does not hedge, and it names a safeguard or is no mere report. */
function readsAsAdvice(clauses: string[], language: Language): boolean {
	const says = (cue: Cue) => clauses.some((clause) => language.says(cue, clause));
	return !says('hedge') && (says('safeguard') || !language.says('statement', clauses[0]));
}

function holdsDoubt(clauses: string[], language: Language): boolean {
	const rest = language.without('alternative', clauses[0]);
	return clauses.length > 1 || language.voicesDoubt(rest) || language.says('harm', rest);
}
