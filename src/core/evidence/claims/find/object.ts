import { anyIs, is, type WordToken } from '../../language/tokens';
import { traitsOf, type Voice } from '../claim';
import type { Candidate } from './candidates';
import type { Clause } from './clauses';

const MAX_OBJECT_TOKENS = 6;
/** In "a cancellation note", the deed is only what the note is about. */
const CARRIERS = new Set(['message', 'note', 'ticket', 'file']);
/** To send one of these is more than to send a message. */
const SENDABLE = new Set(['refund', 'pay', 'transfer', 'invite']);

/** The words for what a verb acts on. Some languages put them after a passive verb too. */
export function objectOfClaim(
	{ subject, words, after, language }: Candidate,
	voice: Voice,
	parts: Clause[],
): WordToken[] {
	if (voice === 'own' && !language.verbLast) return head(after);
	// The noun right before the verb is its subject in 'marked as "return requested"'.
	if (words.length === 0 && subject.at(-1)?.noun && voice === 'hint') return subject.slice(-1);
	// In "the return of A, B and C has been …", the subject starts several commas back.
	const starts = subject.length > 0 ? parts.slice(1).map(({ tokens }) => tokens) : [];
	const own = is(subject[0], 'preposition') && starts.length > 0 ? [] : head(subject);
	const named = [own, ...starts.map(head)].find((tokens) =>
		tokens.some(({ thing, noun }) => thing ?? noun),
	);
	return named ?? [...own, ...head(after)];
}

/** The words up to the next preposition: "the order" of "the order for Ada". */
function head(tokens: WordToken[]): WordToken[] {
	const end = tokens.findIndex((token, at) => at > 0 && is(token, 'preposition'));
	return is(tokens[0], 'preposition') && end < 0
		? []
		: tokens.slice(0, end < 0 ? MAX_OBJECT_TOKENS : end);
}

/** What a verb says was done. After "process" or "make", its object tells. */
export function deedOf(
	{ deed, subject, words, after, clause }: Candidate,
	object: WordToken[],
): string {
	if (anyIs(words, 'tried')) return traitsOf(deed).soft ? 'think' : 'look';
	const noun = object.findLast((token) => token.noun)?.noun;
	// "Te he apuntado para el martes"
	const isForATime = after.some((token) => is(token, 'date') || token.thing === 'event');
	if (deed === 'note' && isForATime && anyIs([...subject, ...words], 'pronoun')) return 'book';
	if (deed === 'move') return after.some((token) => token.noun === 'delete') ? 'delete' : deed;
	// "Saved as a draft", "in den Entwürfen gespeichert"
	const isDraft = clause.tokens.some((token) => token.noun === 'draft');
	if (isDraft && traitsOf(deed).light) return 'draft';
	const isMessage = object.some(({ thing }) => thing === 'message' || thing === 'notice');
	if (
		deed === 'send' &&
		!isMessage &&
		object.some(({ thing }) => thing === 'request' || thing === 'order')
	)
		return 'escalate';
	if (noun === undefined || object.some(({ thing = '' }) => CARRIERS.has(thing))) return deed;
	return traitsOf(deed).light || (deed === 'send' && SENDABLE.has(noun)) ? noun : deed;
}

/** "I've added an example below", "I've confirmed that …": nothing outside the reply has changed. */
export function isOnlyTalk(candidate: Candidate, deed: string, object: WordToken[]): boolean {
	const { verb, clause, after, words } = candidate;
	const isOwn = anyIs(words, 'speaker');
	const isOfRecord = object.some(({ thing }) => thing === 'event' || thing === 'order');
	const isShown = anyIs(after, 'here') && deed !== 'look';
	if (deed === 'think') return true;
	if (deed === 'draft') {
		return candidate.deed === 'draft' ? !verb.forms.state : isShown || clause.closer?.text === ':';
	}
	// "I've noted your order", but not "Order noted!"
	if (candidate.deed === 'note' && deed !== 'book') {
		return !namesPlace(clause.tokens) && (isOwn || (!isOfRecord && deed === 'note'));
	}
	if (deed === 'confirm' && isOwn) {
		return is(after[0], 'relative') || anyIs(after, 'be', 'was', 'have') || !isOfRecord;
	}
	const last = object.findLast(({ thing, noun }) => thing ?? noun);
	const isWords = (last?.thing === 'talk' || last?.noun === 'draft') && !namesPlace(clause.tokens);
	return traitsOf(deed).soft === true && (isShown || isWords);
}

/** "in your memory", "to the ticket" */
function namesPlace(tokens: WordToken[]): boolean {
	const from = tokens.findIndex((token) => is(token, 'preposition'));
	const isPlace = ({ thing = '', forms }: WordToken, at: number) =>
		(from >= 0 && at > from && CARRIERS.has(thing)) || (forms.state ?? 'do') !== 'do';
	return tokens.some(isPlace);
}
