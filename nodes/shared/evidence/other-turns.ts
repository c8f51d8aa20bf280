import type { Run } from '../../../src/core/run';
import type { RunOwner, StoredRun } from '../../../src/store/store';
import type { OriginContext } from '../origin';
import { executionState, type TurnKey } from '../runner/state';
import type { AgentTurn } from './lineage';

export const keyOfTurn = ({ agent, itemIndex }: AgentTurn): TurnKey => [
	agent.node.name,
	agent.index,
	itemIndex,
];

/** The store keeps runs by execution, so which item each was made for is noted here. */
export function noteTurn(context: OriginContext, runs: Run[], turn: TurnKey): void {
	const turns = (executionState(context).turnOfRun ??= {});
	for (const { id } of runs) if (id) turns[id] = turn;
}

/** The turn for which Protect Tools made a stored run, if it did so in this execution. */
function turnOfRun(context: OriginContext, { id }: Run): TurnKey | undefined {
	return id === undefined ? undefined : executionState(context).turnOfRun?.[id];
}

/** Tells the stored runs that one of these agents made for another item, in another conversation. */
export function ofOtherTurns(context: OriginContext, own: TurnKey[], { sessionKey }: RunOwner) {
	return (run: StoredRun): boolean => {
		const [agent, index, item] = turnOfRun(context, run) ?? [];
		if (sessionKey !== undefined && run.sessionKey === sessionKey) return false;
		const ofAgent = own.filter((turn) => turn[0] === agent);
		const isOwn = ([, ownIndex, ownItem]: TurnKey) => ownIndex === index && ownItem === item;
		return ofAgent.length > 0 && !ofAgent.some(isOwn);
	};
}
