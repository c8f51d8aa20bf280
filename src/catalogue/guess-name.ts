import type { Action } from '../core/action';
import { nameWords } from '../core/evidence/words';
import words from './data/name-words.json';
import { RESULTS } from './results';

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
/** How n8n ends the name that it gives a tool of these nodes. */
const IN_A_TABLE = new RegExp(` in (?:${words.tables.join('|')})$`);

export const isGeneralVerb = (verb: string) => GENERAL.has(verb);

/** What a tool's name says that it does. */
export function readName(tool: string): Action {
	const all = nameWords(tool.normalize('NFD').replace(/\p{M}/gu, '')).map(
		(word) => ENGLISH.get(word) ?? word,
	);
	if (CLOCK.test(all.join(' ')))
		return { effect: 'read', basis: 'name', verb: 'get', object: 'time' };
	// A product's name may have capitals within it, as SearXNG has.
	const reading = readingWordIn(all) ?? readingWordIn([all.slice(0, 2).join('')]);
	if (reading)
		return { effect: 'read', basis: 'name', verb: 'get', object: objectIn(all, reading) };
	const change = changeIn(all);
	return IN_A_TABLE.test(all.join(' ')) ? { ...change, result: RESULTS.rows } : change;
}

function changeIn(all: string[]): Action {
	const word = verbWordIn(all);
	if (
		all.includes('draft') &&
		(word === undefined || /^(?:draft|create|save|write|reply|forward)$/.test(word))
	) {
		return { effect: 'write', basis: 'name', verb: 'draft', object: objectIn(all, 'draft') };
	}
	if (word === undefined) {
		return { effect: 'write', basis: 'none', ...(all.includes('agent') && { object: 'agent' }) };
	}
	const verb = VERB_OF_NOUN.get(singular(word)) ?? word;
	const destroys = [verb, ...all].some((other) => DESTROYS.has(other));
	const unlinks = verb === 'remove' && all.some((other) => LINKS.has(singular(other)));
	const effect = destroys && !unlinks ? 'destructive' : 'write';
	const isUpsert = / or update\b/.test(all.join(' '));
	const object = objectIn(all, isUpsert ? 'update' : word);
	const sends = verb === 'create' && object === 'message';
	return { effect, basis: 'name', verb: isUpsert ? 'upsert' : sends ? 'send' : verb, object };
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
