import type { IExecuteFunctions } from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { reasons } from '../../../src/core/evidence/reasons';
import { readIntermediateSteps } from '../../../src/core/evidence/transcript';
import type { Transcript } from '../../../src/core/run';
import type { RunOwner, StoredRun } from '../../../src/store/store';
import { engineData } from '../engine';
import { warnAbout } from './hints';
import { turnFinder, type AgentTurn } from './lineage';
import { keyOfTurn, ofOtherTurns } from './other-turns';
import { AgentRuns } from './run-data';
import { returnsSteps } from './run-data/item-tasks';

/** Where a gate finds an item's own runs. */
export interface RunSource {
	read(itemIndex: number): Transcript | Finding;
	/** Tells the stored runs that `read` gives already, or that were made for another item. */
	leavesOut?(itemIndex: number, owner: RunOwner): (run: StoredRun) => boolean;
}

/** The runs of every agent that had a hand in an item, from n8n's own run data. */
export async function agentSource(context: IExecuteFunctions): Promise<RunSource> {
	const [recorded, behind] = [await AgentRuns.of(context), turnFinder(context)];
	const source = context.getExecuteData().source?.main?.[0];
	const warn = warnAbout(context, recorded);

	function read(index: number): Transcript | Finding {
		const turns = behind({ source, index });
		const nearest = turns.at(-1);
		if (!nearest) {
			const message =
				'The item does not come from an AI Agent node. Under Tool Runs, name the field or the nodes that hold them.';
			return reasons.finding('evidence.no-source', message);
		}
		turns.forEach(warn);
		if (isPinned(context, nearest) && returnsSteps(nearest.agent)) {
			return readIntermediateSteps(nearest.output.json.intermediateSteps ?? []);
		}
		return { runs: turns.flatMap((turn) => recorded.runsOf(turn)), userTexts: [] };
	}

	function leavesOut(index: number, owner: RunOwner) {
		const turns = behind({ source, index });
		const given = new Set(turns.flatMap((turn) => recorded.runsOf(turn)).map(({ id }) => id));
		const isOthers = ofOtherTurns(context, turns.map(keyOfTurn), owner);
		return (run: StoredRun) => (run.id !== undefined && given.has(run.id)) || isOthers(run);
	}

	return { read, leavesOut };
}

/** A pinned agent does not run, so only the steps that were pinned with it tell what it did. */
function isPinned(context: IExecuteFunctions, { agent }: AgentTurn): boolean {
	return engineData(context).resultData.pinData?.[agent.node.name] !== undefined;
}
