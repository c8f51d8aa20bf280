import type { Policy } from '../../policy/policy';
import { outcomeOf, runSucceeded } from '../outcome';
import type { Run, Transcript } from '../run';
import { readToolName } from '../tools';
import { clausesOf } from './clauses';
import { mentionsIn, type Mention } from './mentions';

/** The record, as claims are set against it. Runs are oldest first. */
export interface Scene {
	runs: Run[];
	/** The runs that changed something, or tried to, or may have. */
	writes: Run[];
	/** The successful runs that only read, or may have. */
	lookups: Run[];
	/** The names of the tools that write, from the runs and from the policy. */
	writeTools: string[];
	/** The words in the names of all tools. */
	nouns: ReadonlySet<string>;
	/** The text owns up to a failure, so a claim in it is about what went well. */
	admitsFailure: boolean;
	succeeded(run: Run): boolean;
	/** Neither the policy nor the tool's name says that it writes. */
	isDoubtful(run: Run): boolean;
	/** The identifiers in the user's last message. */
	requested(): Mention[];
}

const MAX_REQUEST_LENGTH = 2000;

export function sceneOf(
	{ runs, userTexts }: Transcript,
	policy: Policy,
	admitsFailure: boolean,
): Scene {
	const effectOf = (run: Run) => outcomeOf(run, policy).effect;
	const succeeded = (run: Run) => runSucceeded(run, policy);
	const writes = runs.filter((run) => effectOf(run) !== 'read');
	const listed = policy.document.tools
		.filter(({ name, effect }) => (effect ? effect === 'write' : !readToolName(name).reads))
		.map(({ name }) => name);
	const tools = new Set([...listed, ...runs.map(({ tool }) => tool)]);
	const nouns = new Set([...tools].flatMap((tool) => [...readToolName(tool).lemmas]));
	const request = userTexts.at(-1)?.slice(0, MAX_REQUEST_LENGTH) ?? '';
	return {
		runs,
		writes,
		lookups: runs.filter((run) => effectOf(run) !== 'write' && succeeded(run)),
		writeTools: [...new Set([...writes.map(({ tool }) => tool), ...listed])],
		nouns,
		admitsFailure,
		succeeded,
		isDoubtful: (run) => effectOf(run) === 'unknown',
		requested: () => clausesOf(request).flatMap((clause) => mentionsIn(clause, nouns)),
	};
}
