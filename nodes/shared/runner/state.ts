import type { IExecuteFunctions, INodeExecutionData, ISourceData } from 'n8n-workflow';
import type { EvidenceBasis } from '../../../core/approval/offer';

/** An item that left by a Review output, without its link. */
export interface OfferedItem {
	source: ISourceData;
	index: number;
	item: INodeExecutionData;
}

/** What the gates of one execution share. n8n keeps it across a wait, and no item can reach it. */
export interface ExecutionState {
	version: 1;
	/** The calls whose receipts a release has used up. */
	spent: Record<string, true>;
	/** The counter-positions given so far, by the node that read them. */
	seen: Record<string, Record<string, string>>;
	/** The tries stopped so far, by the first gate that they met. */
	tries: Record<string, { count: number; stoppedBy: string }>;
	/** What Evidence Gate judged each call by, until Enforce Tool Call has decided it. */
	evidence: Record<string, EvidenceBasis[]>;
	/** The calls that no checkpoint has taken yet. */
	offered: Record<string, OfferedItem>;
}

export function executionState(context: Pick<IExecuteFunctions, 'getContext'>): ExecutionState {
	const initial: ExecutionState = {
		version: 1,
		spent: {},
		seen: {},
		tries: {},
		evidence: {},
		offered: {},
	};
	return (context.getContext('flow').agentGates ??= initial);
}
