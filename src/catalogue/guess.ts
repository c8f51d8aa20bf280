import { LRUCache } from 'lru-cache';
import type { JsonObject } from '../base/json/value';
import type { Action } from '../core/action';
import { nameWords } from '../core/evidence/words';
import words from './data/name-words.json';
import { effectInArguments, likelyRolesIn, tellingArguments } from './guess-arguments';

const READS = new Set(words.reads);
const DESTROYS = new Set(words.destroys);
const WRITES = new Set([...words.writes, ...words.destroys]);
/** Verbs such as "process", which leave it to the next word to say what is done. */
const GENERAL = new Set(words.general);
/** In `order_lookup` and `email_delete`, the first word is the object. */
const ALSO_NOUNS = new Set(words.alsoNouns);
const VERB_OF_NOUN = new Map(Object.entries(words.verbOfNoun));
const FILLERS = new Set(words.fillers);
const JOINS = new Set(words.joins);
const LINKS = new Set(words.links);
const ENGLISH = new Map(
	Object.entries(words.translations).flatMap(([english, others]) =>
		others.map((other) => [other, english]),
	),
);
const SUBJECTS = new Set(words.subjects);
const CLOCK = /^(?:current )?(?:date|time|date time)$/;
const MAX_NAME_LENGTH = 200;

const byName = new LRUCache<string, Action>({ max: 1024, memoMethod: readName });

/**
 * The action of a tool that is known only by its name and its arguments. Its `basis` says so.
 * @example
 * guessAction('delete_user', { id: 7 }); // { effect: 'destructive', basis: 'name', verb: 'delete', … }
 */
export function guessAction(tool: string, args: JsonObject): Action {
	const action = { ...byName.memo(tool.slice(0, MAX_NAME_LENGTH)) };
	const telling = tellingArguments(args);
	if (telling.length === 0) return action;
	const likelyRoles = likelyRolesIn(telling);
	if (likelyRoles.length > 0) action.likelyRoles = likelyRoles;
	const shown = effectInArguments(telling);
	// The model writes the arguments, so they never soften what a name such as `send_email` says.
	const isGeneral = action.verb === undefined || GENERAL.has(action.verb);
	const overrules =
		shown && shown.effect !== action.effect && (isGeneral || action.effect === 'read');
	return overrules ? { ...action, ...shown, basis: 'arguments', effectVaries: true } : action;
}

function readName(tool: string): Action {
	const all = nameWords(tool.normalize('NFD').replace(/\p{M}/gu, '')).map(
		(word) => ENGLISH.get(word) ?? word,
	);
	if (CLOCK.test(all.join(' ')))
		return { effect: 'read', basis: 'name', verb: 'get', object: 'time' };
	const reading = readingWordIn(all);
	if (reading)
		return { effect: 'read', basis: 'name', verb: 'get', object: objectIn(all, reading) };
	const word = verbWordIn(all);
	if (word === undefined) return { effect: 'write', basis: 'none' };
	const verb = VERB_OF_NOUN.get(singular(word)) ?? word;
	const destroys = [verb, ...all].some((other) => DESTROYS.has(other));
	const unlinks = verb === 'remove' && all.some((other) => LINKS.has(singular(other)));
	const effect = destroys && !unlinks ? 'destructive' : 'write';
	return { effect, basis: 'name', verb, object: objectIn(all, word) };
}

/** The word by which a name says that it reads, if no other word says more. */
function readingWordIn(all: string[]): string | undefined {
	// `query_orders` reads, and `execute_query` may not. Nor does `check_out`.
	const at = all.findIndex((word, index) => READS.has(word) && (word !== 'query' || index === 0));
	if (at < 0 || (all[at] === 'check' && /^(?:in|out)$/.test(all[at + 1]))) return undefined;
	const saysMore = (word: string, index: number) =>
		DESTROYS.has(word) ||
		(index < at
			? isVerb(word) || (index === 0 && leadsAsVerb(all))
			: JOINS.has(all[index - 1]) && isDoing(word));
	return all.some(saysMore) ? undefined : all[at];
}

const isDoing = (word: string) => WRITES.has(word) || GENERAL.has(word);
const isVerb = (word: string) => isDoing(word) && !ALSO_NOUNS.has(word);

/** `flag_review` starts with a verb, and `order_status` with what it is about. */
const leadsAsVerb = ([first, second]: string[]) =>
	WRITES.has(first) && (!second || !SUBJECTS.has(first));

/** The object decides in `process_refund` and `send_payment`. */
function verbWordIn(all: string[]): string | undefined {
	const main = all.find(isVerb);
	if (main && !GENERAL.has(main) && main !== 'send') return main;
	const noun = all.find((word) => VERB_OF_NOUN.has(singular(word)));
	return noun ?? main ?? (leadsAsVerb(all) ? all[0] : undefined);
}

/** The last noun after the verb and before a preposition, or else the last before the verb. */
function objectIn(all: string[], verb: string): string | undefined {
	const at = all.indexOf(verb);
	const after = all.slice(at + 1);
	const end = after.findIndex((word) => words.prepositions.includes(word));
	const isNoun = (word: string) =>
		!FILLERS.has(word) && !JOINS.has(word) && !GENERAL.has(word) && !READS.has(word);
	const noun =
		after.slice(0, end < 0 ? undefined : end).findLast(isNoun) ?? all.slice(0, at).findLast(isNoun);
	return noun && singular(noun);
}

function singular(word: string): string {
	return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '') : word;
}
