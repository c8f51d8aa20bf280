import { memo } from '../../../../base/collections';
import type { Policy } from '../../../policy/policy';
import type { Run, Transcript } from '../../../run';
import { outcomeOf, runSucceeded } from '../../outcome';
import type { FoundClaims } from '../claim';
import { RunHistory } from './history';
import { toldIn, type Told } from './told';
import { workOf } from './work';

/** What the claims of one text are set against: the runs, and what the text and the user admit. */
export interface Scene {
	/** The runs that bear on a claim with these identifiers, oldest first. */
	runsFor(identifiers: string[]): Run[];
	/** It changed something, or tried to, or may have. */
	isWrite(run: Run): boolean;
	/** It succeeded, and only read or may have. */
	isLookup(run: Run): boolean;
	/** Nothing says whether it writes, or what. */
	isDoubtful(run: Run): boolean;
	succeeded(run: Run): boolean;
	/** The names of the tools that may write, from the runs and from the policy. */
	writeTools: string[];
	/** The text owns up to a failure, so a claim in it is about what went well. */
	admitsFailure: boolean;
	/** The last write of this turn failed, and the text does not say so. */
	hidesFailure: boolean;
	/** What the user's last message names and reports. */
	told(): Told;
}

const writeToolsOf = memo(({ document }: Policy) =>
	document.tools.filter(({ effect }) => effect !== 'read').map(({ name }) => name),
);

/** Every reply and call of one transcript shares this, so that the runs are gone through once. */
const recordOf = memo((policy: Policy) =>
	memo((runs: Run[]) => {
		const writes = runs.filter((run) => outcomeOf(run, policy).effect !== 'read');
		return {
			history: new RunHistory(runs, (run) => runSucceeded(run, policy)),
			lastWrite: writes.at(-1),
			writeTools: [...new Set([...writes.map(({ tool }) => tool), ...writeToolsOf(policy)])],
		};
	}),
);

export function sceneOf(
	{ runs, userTexts }: Transcript,
	policy: Policy,
	{ admitsFailure, denies }: FoundClaims,
): Scene {
	const effectOf = (run: Run) => outcomeOf(run, policy).effect;
	const succeeded = (run: Run) => runSucceeded(run, policy);
	const { history, lastWrite, writeTools } = recordOf(policy)(runs);
	let told: Told | undefined;
	return {
		runsFor: (identifiers) => history.bearingOn(identifiers),
		isWrite: (run) => effectOf(run) !== 'read',
		isLookup: (run) => effectOf(run) !== 'write' && succeeded(run),
		isDoubtful: (run) => effectOf(run) === 'unknown' && workOf(run).deeds.length === 0,
		succeeded,
		writeTools,
		admitsFailure,
		hidesFailure:
			!admitsFailure && !denies && !!lastWrite && !lastWrite.earlierTurn && !succeeded(lastWrite),
		told: () => (told ??= toldIn(userTexts.at(-1) ?? '')),
	};
}
