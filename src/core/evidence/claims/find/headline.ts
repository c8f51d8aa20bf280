import { looksLikeIdentifier } from '../../identifiers';
import { anyIs, is, type WordToken } from '../../language/tokens';
import type { Voice } from '../claim';
import { isStatusWord, type Candidate } from './candidates';
import { ADVERBS, AUXILIARIES } from './lead';

const MAX_SUBJECT_TOKENS = 6;

/** A participle without an auxiliary: "Sent!", "Deleted 3 files", "Reserva confirmada". */
export function voiceOfHeadline(candidate: Candidate): Voice | undefined {
	const { tokens } = candidate.clause;
	if (anyIs(tokens, ...AUXILIARIES)) {
		// 'The order is now in "return requested" status'
		return tokens.some(isStatusWord) && !anyIs(tokens, 'modal') ? 'hint' : undefined;
	}
	const isAlone = candidate.subject.length === 0;
	if (anyIs(tokens, 'success')) return isAlone ? 'own' : 'done';
	const next = candidate.after.find((token) => !is(token, ...ADVERBS));
	return isAlone ? voiceOfOpening(candidate, next) : voiceOfPhrase(candidate, next);
}

function voiceOfOpening(candidate: Candidate, next: WordToken | undefined): Voice | undefined {
	const { verb, after, clause } = candidate;
	const isLabel = clause.closer?.text === ':';
	if (next && !is(next, 'preposition') && !next.forms.state) {
		const hasObject =
			is(next, 'determiner', 'pronoun', 'total') ||
			isNumber(next) ||
			after.slice(0, 3).some(({ text }) => looksLikeIdentifier(text));
		// "Updated reservation K7Q2:" is a heading, and "Set a reminder" an order.
		return hasObject && !isLabel && !verb.forms.infinitive ? 'own' : undefined;
	}
	if (isField(candidate)) return 'hint';
	// "Created: 3 May" is a field, and "Saved: dentist on 4 March" is news.
	if (isLabel && !next) return labelsValue(candidate) ? undefined : 'state';
	return next && (isLabel || clause.opener) ? 'hint' : 'done';
}

function voiceOfPhrase(candidate: Candidate, next: WordToken | undefined): Voice | undefined {
	const { verb, deed, subject, after, clause } = candidate;
	// An English participle is also a past tense, as in "the airline cancelled flights".
	const takesObject = verb.forms.past !== undefined && !verb.text.includes(' ');
	if (next && !is(next, 'preposition') && (takesObject || is(next, 'determiner'))) return undefined;
	if (subject.length > MAX_SUBJECT_TOKENS || is(subject[0], 'preposition')) return undefined;
	// "Busco una cita reservada" has a verb that we do not know.
	const isPhrase = subject.every(
		(token, at) =>
			at === 0 ||
			!is(token, 'determiner') ||
			is(token, 'your') ||
			is(subject[at - 1], 'preposition'),
	);
	// "Address updates requested" heads a list, and "las reservas canceladas" opens a rule.
	const isGeneric = deed === 'submit' || (is(subject[0], 'determiner') && !is(subject[0], 'your'));
	const isHeading = isGeneric && subject.some(({ isPlural }) => isPlural);
	if (!isPhrase || isHeading || isField(candidate) || labelsValue(candidate)) return 'hint';
	if ([...subject, ...after].some(({ thing, noun, forms }) => thing ?? noun ?? forms.state))
		return 'done';
	return subject.length === 1 && !subject[0].binds && !clause.opener ? 'state' : 'hint';
}

const isNumber = ({ text }: WordToken) => /^[$€£]?\d/.test(text);
const isField = ({ listed, clause }: Candidate) =>
	listed || /^[:|(]$/.test(clause.opener?.text ?? '');

/** It stands before a colon, and after that comes a number, a date or a new line. */
function labelsValue({ clause, following }: Candidate): boolean {
	const isValue = !following || is(following, 'date', 'earlier') || isNumber(following);
	return clause.closer?.text === ':' && isValue;
}
