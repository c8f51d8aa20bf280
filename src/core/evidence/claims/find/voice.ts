import { looksLikeIdentifier } from '../../identifiers';
import type { WordClass } from '../../language/file';
import { anyIs, is, type WordToken } from '../../language/tokens';
import { traitsOf, type Voice } from '../claim';
import type { Candidate } from './candidates';
import { voiceOfHeadline } from './headline';
import { AUXILIARIES } from './lead';

/** How a verb is asserted. Undefined if it is denied, planned, or someone else's deed. */
export function voiceOf(candidate: Candidate): Voice | undefined {
	const voice = isAsserted(candidate) ? voiceOfGrammar(candidate) : undefined;
	if (!voice || !anyIs(candidate.words, 'relative')) return voice;
	return voice === 'own' ? undefined : 'hint';
}

function isAsserted({ words, subject, after, clause }: Candidate): boolean {
	// "Made no changes" denies, and "cancelled without a fee" does not.
	const isDenied =
		anyIs([...subject, ...words], 'not', 'hearsay') ||
		(is(after[0], 'not') && !is(after[0], 'preposition'));
	const isPlanned = anyIs(words, 'modal') && !anyIs(words, 'managed');
	// "Confirm the order has been delivered"
	const isOrder = is(subject[1], 'determiner') && isImperative(subject[0]);
	// "The city it was shipped to"
	const isStranded =
		after.length === 1 &&
		is(after[0], 'preposition') &&
		!anyIs(words, 'have') &&
		clause.closer?.text !== ':';
	return !isDenied && !isPlanned && !isOrder && !isStranded;
}

function isImperative({ forms, text, thing }: WordToken): boolean {
	return forms.infinitive !== undefined && !thing && /^\p{Lu}/u.test(text);
}

function voiceOfGrammar(candidate: Candidate): Voice | undefined {
	const { verb, words, subject, after, clause, deed } = candidate;
	const { forms } = verb;
	const has = (...classes: WordClass[]) => anyIs(words, ...classes);
	if (forms.infinitive && has('managed', 'tried')) return 'own';
	if (forms.own && !has('other', ...AUXILIARIES)) return 'own';
	if (forms.ownOrPresent) {
		if (anyIs(clause.tokens, 'news', 'success')) return 'own';
		return anyIs(clause.tokens, 'your') ? 'state' : 'hint';
	}
	if (forms.past && has('self')) return 'done';
	if (forms.outcome) return clause.closer?.text === ':' && subject.length > 0 ? 'hint' : 'done';
	if (!forms.participle && !forms.past && !forms.state) return undefined;

	if (has('being')) return 'hint';
	// "Sie konnte storniert werden", "elle vient d'être envoyée"
	if (has('managed') && has('modal')) return 'done';
	// "We are closed on Mondays"
	if (has('speaker') && has('be')) return undefined;
	if (has(...AUXILIARIES) && !has('speaker') && isOfFreeTime(candidate)) return 'hint';
	if (has('been', 'became') || (has('self') && has('have'))) return 'done';
	if (has('be', 'was')) return has('was') || isSettled(candidate) ? 'state' : 'hint';
	if (!forms.participle && !forms.past) {
		// "Cancellation complete."
		const { thing, noun } = subject.at(-1) ?? {};
		return deed === 'do' && (thing ?? noun) ? voiceOfHeadline(candidate) : undefined;
	}
	if (has('speaker') && (has('have') || forms.past)) return 'own';
	if (anyIs([...subject, ...words], 'caused')) return is(after[0], 'by') ? 'hint' : 'own';
	const isBare = !has('have', 'other', 'speaker') && deed !== 'other';
	return isBare && forms.participle ? voiceOfHeadline(candidate) : undefined;
}

/** "That slot is booked", "10:00 has been reserved": by anyone. */
function isOfFreeTime({ deed, subject, clause }: Candidate): boolean {
	if (deed !== 'book' || anyIs(clause.tokens, 'your', 'other', 'success')) return false;
	const isTime = (token: WordToken) =>
		token.thing === 'slot' || is(token, 'date') || /^\d\d?(?::\d\d|h|[ap]m)?$/i.test(token.text);
	const first = subject.find((token) => isTime(token) || token.thing !== undefined);
	return first !== undefined && isTime(first);
}

/** "Your table is booked" tells of one record. "Tables are booked online" does not. */
function isSettled({ deed, verb, words, subject, after, language }: Candidate): boolean {
	if (anyIs([...words, ...after], 'news', 'success')) return true;
	if (!traitsOf(deed).settles || anyIs(words, 'already')) return false;
	if (language.stative && verb.forms.participle) return true;
	if (subject.length === 0 || anyIs([...subject, ...words], 'your', 'pronoun', 'other'))
		return true;
	const isComplete = deed === 'confirm' || verb.forms.state !== undefined;
	return subject.some(
		({ thing, noun, isPlural, text }) =>
			looksLikeIdentifier(text) || (!isPlural && thing !== undefined) || (isComplete && noun),
	);
}
