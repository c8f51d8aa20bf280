import type { WordClass } from '../../language/file';
import { anyIs, is, type WordToken } from '../../language/tokens';

export const AUXILIARIES: WordClass[] = ['have', 'been', 'be', 'was', 'became', 'being', 'modal'];
export const ADVERBS: WordClass[] = ['news', 'success', 'already', 'filler', 'earlier', 'total'];
const HELPERS: WordClass[] = [...AUXILIARIES, 'self', 'not', 'managed', 'tried', 'caused'];
const SUBJECTS: WordClass[] = ['speaker', 'other', 'relative'];

/** The words that say who did a verb and when: "I have just", "has not been", "se ha". */
export interface Lead {
	words: WordToken[];
	/** What stands before them in the clause. */
	subject: WordToken[];
}

/** Where the auxiliaries stand next to their verb. */
export function adjacentLead(tokens: WordToken[], at: number): Lead {
	let start = at;
	for (let next = at - 1, maySkip = true; next >= 0; next--) {
		const token = tokens[next];
		if (is(token, ...HELPERS, ...SUBJECTS)) {
			start = next;
			maySkip = false;
			// Spanish "he" and Italian "ho" are subject and auxiliary in one.
			if (is(token, ...SUBJECTS) && !is(token, ...HELPERS)) break;
		} else if (is(token, ...ADVERBS)) {
			if (start === next + 1) start = next;
		} else if (maySkip && mayBeAdverb(token)) maySkip = false;
		else if (!is(token, 'pronoun')) break;
	}
	return { words: tokens.slice(start, at), subject: tokens.slice(0, start) };
}

/** Where the participle ends the clause: "Ich habe den Termin gebucht", "… gebucht werden". */
export function distantLead(tokens: WordToken[], at: number): Lead {
	const belongs = (token: WordToken) => is(token, ...HELPERS, ...ADVERBS, 'speaker', 'other');
	const before = tokens.slice(0, at);
	const after = tokens.slice(at + 1).filter(belongs);
	// Without "dass", an auxiliary at the very end marks a relative clause.
	const isRelative =
		anyIs(after, 'became', 'have', 'be') &&
		!anyIs(before, ...AUXILIARIES) &&
		!is(tokens[0], 'relative');
	const relative: WordToken[] = isRelative ? [{ text: '', classes: ['relative'], forms: {} }] : [];
	return {
		words: [...relative, ...before.filter(belongs), ...after],
		subject: before.filter((token) => !belongs(token) || is(token, 'pronoun')),
	};
}

function mayBeAdverb({ text, classes, forms, thing, noun }: WordToken): boolean {
	const isPlain = classes.every((name) => name === 'common' || name === 'habit');
	return isPlain && !thing && !noun && !forms.participle && /^\p{Ll}+$/u.test(text);
}
