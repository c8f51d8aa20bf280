import { anyIs, is, type Token } from '../../language/tokens';
import { traitsOf, type Voice } from '../claim';
import type { Clause } from './clauses';
import type { Candidate } from './voice';

const MAX_OBJECT_TOKENS = 6;
/** In "a cancellation note", the deed is only what the note is about. */
const CARRIERS = new Set(['message', 'note', 'ticket', 'file']);
/** To send one of these is more than to send a message. */
const SENDABLE = new Set(['refund', 'pay', 'transfer', 'invite']);

/** The words for what a verb acts on. Some languages put them after a passive verb too. */
export function objectOf(
	{ subject, after }: Candidate,
	voice: Voice,
	parts: Clause[],
	verbLast = false,
): Token[] {
	if (voice === 'own' && !verbLast) return head(after);
	// In "the return of A, B and C has been …", the subject starts several commas back.
	const starts = subject.length > 0 ? parts.slice(1).map(({ tokens }) => tokens) : [];
	const own = is(subject[0], 'preposition') && starts.length > 0 ? [] : head(subject);
	const named = [own, ...starts.map(head)].find((tokens) =>
		tokens.some(({ thing, noun }) => thing ?? noun),
	);
	return named ?? [...own, ...head(after)];
}

function head(tokens: Token[]): Token[] {
	const end = tokens.findIndex((token, at) => at > 0 && is(token, 'preposition'));
	return is(tokens[0], 'preposition') && end < 0
		? []
		: tokens.slice(0, end < 0 ? MAX_OBJECT_TOKENS : end);
}

/** What a verb says was done. After "process" or "make", its object tells. */
export function deedOf({ deed, words, after, clause }: Candidate, object: Token[]): string {
	if (anyIs(words, 'tried')) return traitsOf(deed).soft ? 'think' : 'look';
	const noun = object.findLast((token) => token.noun)?.noun;
	if (deed === 'move') return after.some((token) => token.noun === 'delete') ? 'delete' : deed;
	// "Saved as a draft", "in den Entwürfen gespeichert"
	const isDraft = clause.tokens.some((token) => token.noun === 'draft');
	if (isDraft && traitsOf(deed).light) return 'draft';
	if (deed === 'send' && object.some(({ thing }) => thing === 'request')) return 'escalate';
	if (noun === undefined || object.some(({ thing = '' }) => CARRIERS.has(thing))) return deed;
	return traitsOf(deed).light || (deed === 'send' && SENDABLE.has(noun)) ? noun : deed;
}

/** "I've added an example below", "I've confirmed that …": nothing outside the reply has changed. */
export function isOnlyTalk(candidate: Candidate, deed: string, object: Token[]): boolean {
	const { clause, after, words } = candidate;
	const hasPlace = clause.tokens.some(({ thing = '' }) => CARRIERS.has(thing));
	const isOfRecord = object.some(({ thing }) => thing === 'event' || thing === 'order');
	const isShown = anyIs(after, 'here') && deed !== 'look';
	if (deed === 'think') return true;
	if (deed === 'draft')
		return candidate.deed === 'draft'
			? !candidate.verb.forms.state
			: isShown || clause.closer?.text === ':';
	if (deed === 'note') return !hasPlace && !isOfRecord;
	if (deed === 'confirm' && anyIs(words, 'speaker')) {
		return is(after[0], 'relative') || anyIs(after, 'be', 'was', 'have') || !isOfRecord;
	}
	const last = object.findLast(({ thing, noun }) => thing ?? noun);
	const isWords = last?.thing === 'talk' || last?.noun === 'draft';
	return traitsOf(deed).soft === true && (isShown || (isWords && !hasPlace));
}
