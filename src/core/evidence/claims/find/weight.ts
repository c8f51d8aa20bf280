import { anyIs, is, type WordToken } from '../../language/tokens';
import { traitsOf, type Voice } from '../claim';
import type { Candidate } from './candidates';

const REACH = 5;
const DAY_OR_YEAR = /^(?:\d\d?(?:$|[^\d,])|(?:19|20)\d\d(?:$|-)|v\d)/;

/** What the rest of a sentence leaves of a voice: a date, another actor or a habit weakens it. */
export function weigh(
	voice: Voice,
	candidate: Candidate,
	isConditional: boolean,
): Voice | undefined {
	const { clause, words, verb } = candidate;
	const isNews = anyIs(clause.tokens, 'news', 'success');
	const isPerfect = anyIs(words, 'have', 'been');
	const near = nearVerb(candidate);
	if (
		!isNews &&
		anyIs(isPerfect ? near : clause.tokens, 'earlier') &&
		(voice !== 'own' || !isPerfect)
	)
		return undefined;
	// A table's cells are data, whatever they say.
	if (clause.opener?.text === '|' || clause.closer?.text === '|') return 'hint';
	if (voice === 'own') return voice;

	// "Click Save, and you're all set", "Refunds are made within a week"
	const isPresent =
		!isPerfect &&
		(anyIs(words, 'be') || (verb.forms.outcome ?? verb.forms.ownOrPresent) !== undefined);
	if (isPresent && (isConditional || (!isNews && anyIs(clause.tokens, 'habit')))) return undefined;
	if (clause.mood === 'background' || voice === 'hint') return 'hint';
	if (anyIs(clause.tokens, 'success')) return 'done';
	if (isByAnother(near) || (!isNews && isDated(candidate, isPerfect ? near : clause.tokens)))
		return 'hint';
	if (anyIs(words, 'already')) return 'state';
	return isNews ? 'done' : voice;
}

/** In "has been refunded to the card that you used on 3 May", the date is not the verb's. */
function nearVerb({ clause, words, after, language }: Candidate): WordToken[] {
	return language.verbLast ? clause.tokens : [...words, ...after.slice(0, REACH)];
}

/** "by the airline", but not "by email", "by us" or "by 20". */
function isByAnother(tokens: WordToken[]): boolean {
	return tokens.some((token, at) => {
		if (!is(token, 'by')) return false;
		const actor = tokens.at(is(tokens[at + 1], 'determiner') ? at + 2 : at + 1);
		const isPerson = actor?.thing === undefined || actor.thing === 'contact';
		const isOurs = is(tokens[at + 1], 'your', 'speaker', 'date');
		return (
			actor !== undefined && isPerson && !isOurs && !actor.noun && /^\p{L}+$/u.test(actor.text)
		);
	});
}

/** "Was paid on 3 May" is history. In "is booked on 3 May", the date belongs to the booking. */
function isDated({ clause, words, deed }: Candidate, tokens: WordToken[]): boolean {
	const isPast = anyIs(words, 'was', 'became', 'been', 'self');
	const takesDate = traitsOf(deed).kinds.includes('change') || deed === 'confirm';
	const isOfEvent = clause.tokens.some(({ thing }) => thing === 'event');
	if (!isPast || ((takesDate || isOfEvent) && !anyIs(words, 'was'))) return false;
	return tokens.some((token, at) => {
		const next = tokens.at(is(tokens[at + 1], 'determiner') ? at + 2 : at + 1);
		return is(token, 'on') && (is(next, 'date') || DAY_OR_YEAR.test(next?.text ?? ''));
	});
}
