import { LRUCache } from 'lru-cache';
import type { JsonObject } from '../base/json/value';
import type { Action, Effect } from '../core/action';
import { nameWords } from '../core/evidence/words';
import words from './data/name-words.json';
import { effectInArguments, likelyRolesIn } from './guess-arguments';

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
	const likelyRoles = likelyRolesIn(args);
	if (likelyRoles.length > 0) action.likelyRoles = likelyRoles;
	const shown = effectInArguments(args);
	// The model writes the arguments, so they never soften what a name such as `send_email` says.
	const isGeneral = action.verb === undefined || GENERAL.has(action.verb);
	const overrules =
		shown && shown.effect !== action.effect && (isGeneral || action.effect === 'read');
	return overrules ? { ...action, ...shown, basis: 'arguments', effectVaries: true } : action;
}

function readName(tool: string): Action {
	const all = nameWords(tool.normalize('NFD').replace(/\p{M}/gu, ''));
	if (CLOCK.test(all.join(' ')))
		return { effect: 'read', basis: 'name', verb: 'get', object: 'time' };
	// `query_orders` reads, and `execute_query` may not.
	const read = all.findIndex((word, at) => READS.has(word) && (word !== 'query' || at === 0));
	const acts = all.findIndex(isVerb);
	const joinsAWrite = all.some(
		(word, at) => at > read && JOINS.has(all[at - 1]) && (WRITES.has(word) || GENERAL.has(word)),
	);
	const destroys = all.some((word) => DESTROYS.has(word));
	const startsWithWrite =
		read > 0 && read < all.length - 1 && WRITES.has(all[0]) && !words.subjects.includes(all[0]);
	if (read >= 0 && (acts < 0 || read < acts) && !joinsAWrite && !destroys && !startsWithWrite) {
		return { effect: 'read', basis: 'name', verb: 'get', object: objectIn(all, all[read]) };
	}
	const word = verbWordIn(all, startsWithWrite);
	if (word === undefined) return { effect: 'write', basis: 'none' };
	const verb = VERB_OF_NOUN.get(singular(word)) ?? word;
	const unlinks = verb === 'remove' && all.some((other) => LINKS.has(singular(other)));
	const effect: Effect = (destroys || DESTROYS.has(verb)) && !unlinks ? 'destructive' : 'write';
	return { effect, basis: 'name', verb, object: objectIn(all, word) };
}

function isVerb(word: string): boolean {
	return (WRITES.has(word) || GENERAL.has(word)) && !ALSO_NOUNS.has(word);
}

/** The object decides in `process_refund` and `send_payment`. */
function verbWordIn(all: string[], startsWithWrite: boolean): string | undefined {
	const main = all.find(isVerb);
	if (main && !GENERAL.has(main) && main !== 'send') return main;
	const leading = (startsWithWrite || all.length <= 2) && WRITES.has(all[0]) ? all[0] : undefined;
	return all.find((word) => VERB_OF_NOUN.has(singular(word))) ?? main ?? leading;
}

/** The last noun after the verb and before a preposition, or else the last before the verb. */
function objectIn(all: string[], verb: string): string | undefined {
	const at = all.indexOf(verb);
	const after = all.slice(at + 1);
	const end = after.findIndex((word) => words.prepositions.includes(word));
	const isNoun = (word: string) => !FILLERS.has(word);
	const noun =
		after.slice(0, end < 0 ? undefined : end).findLast(isNoun) ?? all.slice(0, at).findLast(isNoun);
	return noun && singular(noun);
}

function singular(word: string): string {
	return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '') : word;
}
