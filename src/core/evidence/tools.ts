import { LRUCache } from 'lru-cache';
import type { Policy } from '../policy/policy';
import lexicon from './data/en/verbs.json';
import readingCommands from './data/reading-commands.json';
import { argumentLeaves } from './result/leaves';
import type { Run } from '../run';
import { isReadVerb, lemma, nounVerbOf, verbOf, type Verb } from './verbs';
import { anyOf, nameWords } from './words';

/** What a tool's name says about it. */
export interface ToolName {
	lemmas: ReadonlySet<string>;
	/** What it does, if the name tells. */
	verb?: Verb;
	reads: boolean;
}

/** In `order_lookup` and `email_delete`, the first word is the object. */
const NOUN_LIKE = new Set(lexicon.alsoNouns);

const names = new LRUCache<string, ToolName>({ max: 1024, memoMethod: parseToolName });

export function readToolName(tool: string): ToolName {
	return names.memo(tool);
}

function parseToolName(tool: string): ToolName {
	const words = nameWords(tool.slice(0, 200));
	// `query_orders` reads, and `execute_query` may not.
	const read = words.findIndex((word, at) => isReadVerb(word) && (word !== 'query' || at === 0));
	const acts = words.findIndex((word) => verbOf(word) && !NOUN_LIKE.has(word));
	const reads = read >= 0 && (acts < 0 || (read < acts && !/^(?:and|or)$/.test(words[acts - 1])));
	return { lemmas: new Set(words.map(lemma)), verb: actionIn(words), reads };
}

function actionIn(words: string[]): Verb | undefined {
	const main = words.find((word) => verbOf(word) && !NOUN_LIKE.has(word));
	const verb = main === undefined ? undefined : verbOf(main);
	if (verb && verb.kinds.length > 0 && verb.base !== 'send') return verb;
	// The object decides in `process_refund`, `send_payment` and `send_email`.
	const noun = words.map(nounVerbOf).find(Boolean);
	if (noun) return noun;
	if (verb?.base === 'send') {
		const isMessage = words.some((word) => word !== main && verbOf(word)?.kinds.includes('send'));
		return isMessage ? { ...verb, kinds: ['send'] } : verb;
	}
	return verb ?? (words.length === 1 ? verbOf(words[0]) : undefined);
}

/** `unknown`: neither the policy nor the name tells, as with `Gmail`. Such a tool may do either. */
export type Effect = 'read' | 'write' | 'unknown';

/** The policy's word stands. Where it is silent, the tool's name decides. */
export function effectOf(run: Run, policy: Policy): Effect {
	if (policy.effectOf(run.tool) === 'read' || onlyReads(run)) return 'read';
	if (policy.entriesFor(run.tool).some(({ effect }) => effect === 'write')) return 'write';
	const { reads, verb } = readToolName(run.tool);
	if (reads) return 'read';
	return verb ? 'write' : 'unknown';
}

/** A general tool that was given a SELECT, a GET or a command such as `ls`. */
function onlyReads(run: Run): boolean {
	return argumentLeaves(run).some(({ key, text }) => {
		if (key === 'method') return /^(?:get|head)$/i.test(text);
		if (key === 'command' || key === 'cmd') return isReadingCommand(text);
		return (
			/^(?:query|sql|statement|input)$/.test(key) && /^\s*(?:select|show|explain)\s/i.test(text)
		);
	});
}

const READING_COMMAND = new RegExp(`^(?:sudo )?${anyOf(readingCommands)}(?: |$)`);
const MAY_WRITE = /[>`]|\$\(|\s-(?:delete|exec|ok|fprint)/;

/** This guards nothing: a command that it does not know is left to the tool's name. */
function isReadingCommand(command: string): boolean {
	const text = command.replace(/2>(?:&1|\/dev\/null)/g, '').trim();
	return (
		!MAY_WRITE.test(text) &&
		text.split(/[|&;\n]+/).every((part) => READING_COMMAND.test(part.trim()))
	);
}
