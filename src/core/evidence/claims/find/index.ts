import { guessLanguages } from '../../language/detect';
import { anyIs, piecesOf, tokensOf, type WordToken } from '../../language/tokens';
import { MAX_PROSE_LENGTH, sentencesOf } from '../../prose';
import type { Claim, FoundClaims } from '../claim';
import { clausesOf } from './clauses';
import { announcedIn } from './mentions';
import { claimsIn } from './sentence';

/** Each claim is set against the runs, so their number bounds the time. */
export const MAX_CLAIMS = 200;
/** No sentence of real prose has more. */
const MAX_CLAUSES = 1000;
const MIN_QUOTED_WORDS = 3;

/** Finds the claims of finished work in some prose, by grammar and the files of ../../language. */
export function findClaims(texts: string[]): FoundClaims {
	const whole = texts.join('\n');
	const all = sentencesOf(withoutQuotations(whole.slice(0, MAX_PROSE_LENGTH)));
	const distinct = new Map(all.map((sentence) => [sentence.text, sentence]));
	const sentences = [...distinct.values()].map((one) => ({ ...one, pieces: piecesOf(one.text) }));
	const { bySentence, hasForeignText } = guessLanguages(sentences);

	const found: FoundClaims = { claims: [], announced: [], admitsFailure: false };
	let heading: Heading;
	for (const [at, sentence] of sentences.entries()) {
		const tokens = tokensOf(sentence.pieces, bySentence[at]);
		const isQuestion = /\?[^\p{L}\p{N}]{0,8}$/u.test(sentence.text);
		const clauses = clausesOf(tokens, isQuestion);
		if (clauses.length > MAX_CLAUSES) found.unread = 'length';
		if (heading === 'plan' && !sentence.listed) heading = undefined;
		const claims = claimsIn(sentence, clauses.slice(0, MAX_CLAUSES), bySentence[at]);
		found.claims.push(...claims.filter((claim) => countsUnder(heading, claim)));
		if (sentence.text.endsWith(':')) heading ??= headingOf(tokens);
		else if (isQuestion) heading = undefined;
		for (const identifier of announcedIn(clauses)) found.announced.push(identifier);
		found.denies ||= at === 0 && anyIs(tokens, 'not');
		found.admitsFailure ||= anyIs(tokens, 'admission');
		if (found.claims.length > MAX_CLAIMS) return { ...found, unread: 'length' };
	}
	if (hasForeignText) found.unread = 'language';
	if (whole.length > MAX_PROSE_LENGTH) found.unread = 'length';
	return found;
}

/**
 * What follows "Here's a draft:" is not said to the user, up to a question such as "Shall I send it?"
 * The list under "This will happen:" has not happened.
 */
type Heading = 'draft' | 'plan' | undefined;

function headingOf(tokens: WordToken[]): Heading {
	if (anyIs(tokens, 'drafting')) return 'draft';
	return anyIs(tokens, 'modal', 'condition') ? 'plan' : undefined;
}

function countsUnder(heading: Heading, { voice, isSuccess }: Claim): boolean {
	return heading === 'plan' ? voice === 'own' || isSuccess === true : heading !== 'draft';
}

/** A quoted name stays. A quoted statement is not the agent's own. */
function withoutQuotations(text: string): string {
	// Beside a question, a line in italics is a wording on offer.
	const plain = text.includes('?') ? text.replace(/^([*_])[^*_\n]+\1$/gm, '') : text;
	return plain.replace(/(?<=[\s:])"([^"]{0,2000})"/g, (all, quoted: string) =>
		quoted.trim().split(' ', MIN_QUOTED_WORDS).length < MIN_QUOTED_WORDS ? all : '"…"',
	);
}
