import { append, memo } from '../../../../base/collections';
import { isIdentifierArgument } from '../../identifiers';
import { argumentLeaves } from '../../result/leaves';
import type { Run } from '../../../run';
import { positionsOfRarestWord } from '../../run-finder';
import { spellingsOf, runMentions } from './mentions';

/** How far back a claim looks among the runs of one tool, and among those for one identifier. */
const DEPTH = 20;

/** Picks the runs that bear on a claim, so that a long record is not read again for each one. */
export class RunHistory {
	private readonly recent: Set<Run>;
	private places?: Map<Run, number>;

	constructor(
		private readonly runs: Run[],
		succeeded: (run: Run) => boolean,
	) {
		const byTool = new Map<string, Run[]>();
		for (const run of runs) append(byTool, run.tool, run);
		this.recent = new Set(
			[...byTool.values()].flatMap((own) =>
				own.length > DEPTH ? [...undoneAmong(own, succeeded).slice(-1), ...own.slice(-DEPTH)] : own,
			),
		);
	}

	/** Each tool's latest runs and last lasting failure, and the runs for these identifiers, in order. */
	bearingOn(identifiers: string[]): Run[] {
		if (this.recent.size === this.runs.length) return this.runs;
		const places = (this.places ??= new Map(this.runs.map((run, at) => [run, at])));
		const chosen = new Set([...this.recent, ...identifiers.flatMap((text) => this.touching(text))]);
		return [...chosen].sort((one, other) => (places.get(one) ?? 0) - (places.get(other) ?? 0));
	}

	/** The first and the latest runs that were given an identifier or returned it. */
	private touching(text: string): Run[] {
		return spellingsOf(text)
			.flatMap((spelling) => {
				const rarest = positionsOfRarestWord(this.runs, spelling);
				return [...new Set([...rarest.slice(0, DEPTH), ...rarest.slice(-DEPTH)])];
			})
			.map((at) => this.runs[at])
			.filter((run) => runMentions(run, text));
	}
}

/** The failed runs that no successful one makes good. */
export function undoneAmong(runs: Run[], succeeded: (run: Run) => boolean): Run[] {
	const failed = runs.filter((run) => !succeeded(run));
	if (failed.length === 0) return failed;
	const done = new Set(runs.filter(succeeded).map(targetOf));
	return failed.filter((run) => !done.has(targetOf(run)));
}

/** The tool and the record that a run acted on. Without identifiers, all of its arguments. */
const targetOf = memo((run: Run) => {
	const leaves = argumentLeaves(run);
	const identifier = leaves.find(({ key, value }) => isIdentifierArgument(key, value));
	return JSON.stringify([run.tool, (identifier ? [identifier] : leaves).map(({ text }) => text)]);
});
