import { looksLikeIdentifier } from '../../identifiers';
import type { WordClass } from '../../language/file';
import { anyIs, is, type Token } from '../../language/tokens';
import { traitsOf, type Voice } from '../claim';
import type { Clause } from './clauses';
import { ADVERBS, AUXILIARIES, type Lead } from './lead';

/** A word that may be the verb of a claim, with the words around it. */
export interface Candidate extends Lead {
	clause: Clause;
	verb: Token;
	deed: string;
	after: Token[];
	/** Its sentence is an entry of a list or a table. */
	listed: boolean;
	/** The next clause starts with a number or a date. */
	beforeValue: boolean;
}

const MAX_HEADLINE_TOKENS = 6;

/** How a verb is asserted. Undefined if it is denied, planned, or someone else's deed. */
export function voiceOf(candidate: Candidate): Voice | undefined {
	const { words, subject, verb, after } = candidate;
	const has = (...classes: WordClass[]) => anyIs(words, ...classes);
	if (
		anyIs([...subject, ...words], 'not', 'hearsay') ||
		is(after[0], 'not') ||
		(has('modal') && !has('managed'))
	) {
		return undefined;
	}
	// "Confirm the order has been delivered", "the city it was shipped to"
	const isOrder = subject.length > 1 && isImperative(subject[0]) && is(subject[1], 'determiner');
	if (isOrder || (after.length === 1 && after[0].text === 'to')) return undefined;
	const voice = voiceOfGrammar(candidate);
	if (!voice) return undefined;
	if (has('relative') && !is(verb, 'news')) return voice === 'own' ? undefined : 'hint';
	return voice;
}

function isImperative({ forms, text, thing }: Token): boolean {
	return forms.infinitive !== undefined && !thing && /^\p{Lu}/u.test(text);
}

function voiceOfGrammar(candidate: Candidate): Voice | undefined {
	const { words, subject, after, deed } = candidate;
	const { forms } = candidate.verb;
	const has = (...classes: WordClass[]) => anyIs(words, ...classes);
	if (forms.infinitive && has('managed', 'tried')) return 'own';
	if (forms.own && !has('other', ...AUXILIARIES)) return 'own';
	if (forms.ownOrPresent) return has('news', 'success') || anyIs(after, 'success') ? 'own' : 'hint';
	if (forms.past && has('self')) return 'done';
	if (forms.outcome && !(isAdjective(candidate.verb) && has('be')))
		return voiceOfOutcome(candidate);
	if (!forms.participle && !forms.past && !forms.state) return undefined;

	if (has('being')) return 'hint';
	// "Sie konnte storniert werden"
	if (has('managed') && has('modal')) return 'done';
	// "We are closed on Mondays"
	if (has('speaker') && has('be')) return undefined;
	if (isOfFreeTime(candidate) && has(...AUXILIARIES) && !has('speaker')) return 'hint';
	if (has('been', 'became') || (has('self') && has('have'))) return 'done';
	if (has('be', 'was')) return has('was') || isSettled(candidate) ? 'state' : 'hint';
	// "Cancellation complete."
	if (!forms.participle && !forms.past)
		return subject.at(-1)?.noun && after.length === 0 ? voiceOfHeadline(candidate) : undefined;
	if (has('speaker') && (has('have') || forms.past)) return 'own';
	if (anyIs([...subject, ...words], 'caused')) return is(after[0], 'by') ? 'hint' : 'own';
	const isBare = !has('have', 'other', 'speaker') && deed !== 'other';
	return isBare && forms.participle ? voiceOfHeadline(candidate) : undefined;
}

const isAdjective = ({ forms, text }: Token) => forms.state !== undefined && !text.includes(' ');

/** "It went through", but not the adjective in "el informe listo para enviar". */
function voiceOfOutcome({ verb, subject, after, clause }: Candidate): Voice | undefined {
	const standsAlone = subject.length === 0 && after.every((token) => !is(token, 'preposition'));
	if (isAdjective(verb) && !standsAlone) return undefined;
	return clause.closer?.text === ':' && subject.length > 0 ? 'hint' : 'done';
}

/** "That slot is booked", "10:00 has been reserved": by anyone. */
function isOfFreeTime({ deed, subject, words, after }: Candidate): boolean {
	const isTime = ({ thing, text }: Token) =>
		thing === 'slot' || /^\d\d?(?::\d\d|h|[ap]m)?$/i.test(text);
	const isTheirs = anyIs([...subject, ...words, ...after], 'your', 'other', 'success');
	const first = subject.find((token) => isTime(token) || token.thing !== undefined);
	return deed === 'book' && !isTheirs && first !== undefined && isTime(first);
}

/** "Your table is booked" tells of one record. "Tables are booked online" and "Noon is booked" do not. */
function isSettled({ deed, verb, words, subject, after }: Candidate): boolean {
	if (anyIs([...words, ...after], 'news', 'success')) return true;
	if (!traitsOf(deed).settles || anyIs(words, 'already')) return false;
	// A subject may follow: "Está reservada tu mesa".
	if (subject.length === 0 || anyIs([...subject, ...words], 'your', 'pronoun', 'other'))
		return true;
	const isComplete = deed === 'confirm' || verb.forms.state !== undefined;
	return subject.some(
		({ thing, noun, isPlural, text }) =>
			looksLikeIdentifier(text) || (!isPlural && (thing !== undefined || (isComplete && noun))),
	);
}

/** A participle without an auxiliary: "Sent!", "Deleted 3 files", "Reserva confirmada". */
function voiceOfHeadline({
	clause,
	verb,
	deed,
	words,
	subject,
	after,
	listed,
	beforeValue,
}: Candidate): Voice | undefined {
	if (anyIs(clause.tokens, ...AUXILIARIES)) return undefined;
	if (anyIs([...words, ...after], 'success')) return subject.length === 0 ? 'own' : 'done';
	const next = after.find((token) => !is(token, ...ADVERBS));
	const isField = listed || /^[:|(]$/.test(clause.opener?.text ?? '');
	const isLabel = clause.closer?.text === ':';
	if (subject.length === 0 && next && !is(next, 'preposition')) {
		const hasObject =
			is(next, 'determiner', 'pronoun', 'total') ||
			/^[$€£]?\d/.test(next.text) ||
			after.slice(0, 3).some(({ text }) => looksLikeIdentifier(text));
		// "Updated reservation K7Q2:" is a heading, and "Set a reminder" an order.
		return hasObject && !isLabel && !verb.forms.infinitive ? 'own' : undefined;
	}
	// The verb of "Reminder set for tomorrow" has its preposition in it.
	if (next && !is(next, 'preposition') && !verb.text.includes(' ')) return undefined;
	if (subject.length === 0) {
		// "Created: 3 May" is a field, and "Saved: dentist on 4 March" is news.
		if (isLabel && !isField && !next) return beforeValue ? undefined : 'state';
		return isField || (next && (isLabel || clause.opener)) ? 'hint' : 'done';
	}
	if (subject.length > MAX_HEADLINE_TOKENS || is(subject[0], 'preposition')) return undefined;
	// "Tiene una cita reservada" has a verb that we do not know.
	const isPhrase = subject.slice(1).every((token) => !is(token, 'determiner') || is(token, 'your'));
	// "Address updates requested" heads a list.
	const isHeading = deed === 'submit' && subject.some(({ isPlural }) => isPlural);
	if (!isPhrase || isHeading || isField || isLabel) return 'hint';
	if (subject.some(({ thing, noun }) => thing ?? noun)) return 'done';
	return subject.length === 1 && !subject[0].binds && !clause.opener ? 'state' : 'hint';
}
