import type { Policy } from '../../policy/policy';
import { memo } from '../collections';
import { outcomeOf, runSucceeded } from '../outcome';
import type { Run, Transcript } from '../../run';
import { readToolName } from '../tools';
import { clausesOf } from './clauses';
import { History } from './history';
import { mentionsIn, type Mention } from './mentions';

/** The record, as claims are set against it. */
export interface Scene {
	/** The runs that bear on a claim with these identifiers, oldest first. */
	runsFor(identifiers: string[]): Run[];
	/** It changed something, or tried to, or may have. */
	isWrite(run: Run): boolean;
	/** It succeeded, and only read or may have. */
	isLookup(run: Run): boolean;
	/** The names of the tools that write, from the runs and from the policy. */
	writeTools: string[];
	/** The words in the names of all tools. */
	nouns: ReadonlySet<string>;
	/** The text owns up to a failure, so a claim in it is about what went well. */
	admitsFailure: boolean;
	/** The last write of this turn failed, and the text does not say so. */
	hidesFailure: boolean;
	succeeded(run: Run): boolean;
	/** Neither the policy nor the tool's name says that it writes. */
	isDoubtful(run: Run): boolean;
	/** The identifiers in the user's last message. */
	requested(): Mention[];
}

const MAX_REQUEST_LENGTH = 2000;

const writeToolsOf = memo(({ document }: Policy) =>
	document.tools
		.filter(({ name, effect }) => (effect ? effect === 'write' : !readToolName(name).reads))
		.map(({ name }) => name),
);

export function sceneOf(
	{ runs, userTexts }: Transcript,
	policy: Policy,
	admitsFailure: boolean,
): Scene {
	const effectOf = (run: Run) => outcomeOf(run, policy).effect;
	const succeeded = (run: Run) => runSucceeded(run, policy);
	const isWrite = (run: Run) => effectOf(run) !== 'read';
	const writes = runs.filter(isWrite);
	const history = new History(runs, succeeded);
	const listed = writeToolsOf(policy);
	const nouns = new Set<string>();
	for (const tool of new Set([...listed, ...runs.map(({ tool }) => tool)])) {
		for (const word of readToolName(tool).lemmas) nouns.add(word);
	}
	const request = userTexts.at(-1)?.slice(0, MAX_REQUEST_LENGTH) ?? '';
	let requested: Mention[] | undefined;
	return {
		runsFor: (identifiers) => history.bearingOn(identifiers),
		isWrite,
		isLookup: (run) => effectOf(run) !== 'write' && succeeded(run),
		writeTools: [...new Set([...writes.map(({ tool }) => tool), ...listed])],
		nouns,
		admitsFailure,
		hidesFailure:
			!admitsFailure && writes.slice(-1).some((run) => !run.earlierTurn && !succeeded(run)),
		succeeded,
		isDoubtful: (run) => effectOf(run) === 'unknown',
		requested: () =>
			(requested ??= clausesOf(request).flatMap((clause) => mentionsIn(clause, nouns))),
	};
}
