import { looksLikeIdentifier } from '../identifiers';
import type { Clause } from './clauses';
import { isAuxiliary, PHRASES, WORDS } from './grammar';

/**
 * How firmly a wording says that the agent did something.
 * - `own`: "I've sent it", "Done." Only a write can back it.
 * - `stated`: "It has been sent", "It is now sent". A lookup that shows this can back it too.
 * - `past`: "It was sent", "It is booked". This may also describe how a record came about.
 * - `aside`: "Status: sent", "It looks like it was sent". It counts only against a failed write.
 */
export type Strength = 'own' | 'stated' | 'past' | 'aside';

/** The words that lead up to a verb. */
export interface Frame {
	/** Undefined if the verb asserts nothing: it is negated, planned or someone else's deed. */
	strength?: Strength;
	/** It has "successfully", "now" or "just". */
	emphatic: boolean;
	/** What is acted on stands before the verb. */
	passive: boolean;
}

const MAX_HEADLINE_WORDS = 4;
const IMPERATIVE_TOO = /^(?:let|set|reset|put|run|shut|split)$/;

/** Reads the frame of the past-tense verb at `at`. Undefined if the word is no verb there. */
export function frameOf(clause: Clause, at: number, base: string): Frame | undefined {
	const { words } = clause;
	let start = at;
	while (start > 0 && (isAuxiliary(words[start - 1]) || WORDS.adverbs.has(words[start - 1]))) {
		start--;
	}
	const chain = words.slice(start, at);
	const auxiliaries = chain.filter(isAuxiliary);
	const subject = words.slice(0, start);
	const emphatic =
		chain.some((word) => WORDS.emphasis.has(word)) ||
		words.includes('successfully', at) ||
		words[at + 1] === 'now';
	const isSpeaker = WORDS.speakers.has(subject.at(-1) ?? '');
	const isActive = auxiliaries.every((word) => WORDS.have.has(word));

	let strength: Strength | undefined;
	if (isSpeaker && isActive) strength = 'own';
	else if (chain.length === 0 && isCaused(words, at)) strength = 'own';
	else if (auxiliaries.length > 0) {
		if (!isSpeaker) strength = strengthOfAuxiliaries(auxiliaries, base, emphatic);
	} else {
		strength =
			start === 0 ? strengthOfOpening(clause, at) : strengthOfHeadline(clause, at, subject);
		if (!strength) return undefined;
	}
	if (!isAsserted(subject, clause.opener)) strength = undefined;
	return { strength, emphatic, passive: !isSpeaker && (start > 0 || auxiliaries.length > 0) };
}

/** "I got the fee removed", but not "I've got the email sent by Ann". */
function isCaused(words: string[], at: number): boolean {
	return (
		!/^(?:by|to)$/.test(words[at + 1] ?? '') && PHRASES.causation.test(words.slice(0, at).join(' '))
	);
}

function strengthOfAuxiliaries(auxiliaries: string[], base: string, emphatic: boolean) {
	const [first, second, third] = auxiliaries;
	if (second !== undefined) {
		if (second !== 'been' || third !== undefined) return undefined;
		return WORDS.have.has(first) ? 'stated' : undefined;
	}
	if (WORDS.have.has(first)) {
		return WORDS.intransitives.has(base) || emphatic ? 'stated' : undefined;
	}
	if (!WORDS.was.has(first) && !WORDS.is.has(first)) return undefined;
	if (emphatic) return 'stated';
	return WORDS.was.has(first) || WORDS.settledStates.has(base) ? 'past' : 'aside';
}

/** "Done.", "Sent!", "Deleted 3 files", but not "Updated details" or "Created: 3 May". */
function strengthOfOpening({ words, tokens, closer }: Clause, at: number): Strength | undefined {
	if (words[at] === 'done' && at === words.length - 1) return 'own';
	if (words.slice(0, at).includes('successfully')) return 'own';
	if (IMPERATIVE_TOO.test(words[at]) || words.some(isAuxiliary)) return undefined;
	const next = words[at + 1];
	if (next === undefined) return closer === ':' ? undefined : 'stated';
	const hasObject =
		WORDS.determiners.has(next) ||
		/^[$€£]?\d/.test(next) ||
		tokens
			.slice(at + 1, at + 4)
			.some((token) => /^[A-Z#]+\d/.test(token) || looksLikeIdentifier(token));
	if (WORDS.headlineTails.has(next)) return closer === ':' ? undefined : 'stated';
	return hasObject && !WORDS.prepositions.has(next) ? 'own' : undefined;
}

/** "Order cancelled.", "Email sent to Ann", but not "Amount paid: 5" or "the email sent to you is". */
function strengthOfHeadline(clause: Clause, at: number, subject: string[]): Strength | undefined {
	const { words, closer, opener } = clause;
	const next = words[at + 1];
	const isHeadline =
		subject.length <= MAX_HEADLINE_WORDS &&
		!subject.some((word) => WORDS.headlineBlockers.has(word) || WORDS.others.has(word)) &&
		(next === undefined || WORDS.headlineTails.has(next)) &&
		!words.some(isAuxiliary);
	if (!isHeadline) return undefined;
	if (words.includes('successfully')) return 'stated';
	if (closer === ':') return undefined;
	return WORDS.determiners.has(subject[0]) && opener !== '' ? 'aside' : 'stated';
}

/** Not in "no refund was", "you said it was" or "orders that have been". */
function isAsserted(subject: string[], opener: string): boolean {
	const last = subject.at(-1) ?? '';
	if (WORDS.relatives.has(last) && (subject.length > 1 || (last !== 'that' && opener !== ','))) {
		return false;
	}
	return (
		!subject.some((word) => WORDS.negations.has(word)) && !PHRASES.hearsay.test(subject.join(' '))
	);
}
