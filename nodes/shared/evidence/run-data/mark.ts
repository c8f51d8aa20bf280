import type { ITaskMetadata } from 'n8n-workflow';
import type { Run } from '../../../../src/core/run';

/** What Protect Tools notes on its own entry in the run data, where no item or model can write. */
export interface LoopMark {
	version: 1;
	/** Which of the calling agent's items the call was for, if that agent tells. */
	itemIndex?: number;
	/** The call's run, after those of a sub-agent in another workflow. None if it was stopped. */
	runs: Run[];
}

type Marked = ITaskMetadata & { agentGates?: LoopMark };

export const markOf = (metadata: Marked | undefined) => metadata?.agentGates;

export const marked = (mark: Omit<LoopMark, 'version'>): Marked => ({
	agentGates: { version: 1, ...mark },
});
