import { LRUCache } from 'lru-cache';
import type { Policy } from '../policy/policy';
import lexicon from './data/en/verbs.json';
import type { Run } from '../run';
import { isReadVerb, lemma, nounVerbOf, verbOf, type Verb } from './verbs';
import { nameWords } from './words';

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

/** `unknown`: neither the policy nor the action tells, as with a tool named `Gmail`. It may do either. */
export type RunEffect = 'read' | 'write' | 'unknown';

/** What a run can be evidence of: a lookup, or a change. */
export function effectOf({ tool, action }: Run, policy: Policy): RunEffect {
	// A tool that may write has not written when it was given a SELECT.
	if (action?.effect === 'read' && action.effectVaries) return 'read';
	if (policy.basisOfEffect(tool, action) === 'none') return 'unknown';
	return policy.effectOf(tool, action) === 'read' ? 'read' : 'write';
}
