import type {
	IExecuteFunctions,
	INodeExecutionData,
	ISourceData,
	IWebhookFunctions,
} from 'n8n-workflow';
import type { EvidenceBasis } from '../../../src/engine/approval/offer';
import type { AuditRecord } from '../../../src/core/record';
import { engineData } from '../engine';
import type { GateField } from '../gate-field';

/** An item that left by a Review output, without its link. */
export interface OfferedItem {
	source: ISourceData;
	index: number;
	item: INodeExecutionData;
}

export interface WaitingCall extends OfferedItem {
	callId: string;
	/** What the checkpoint will put out, once the call's review has ended. */
	ended?: { gate: GateField; records: AuditRecord[] };
}

/** What a checkpoint is waiting for. A wait halts the execution, so there is one at a time. */
export interface Wait {
	deadline: number;
	calls: WaitingCall[];
}

/** What Protect Tools knows of an agent's calls for one request. */
export interface LoopState {
	stopped: number;
	/** The digests of the calls that wait for review. */
	held: string[];
	seen: Record<string, string>;
}

export const newLoopState = (): LoopState => ({ stopped: 0, held: [], seen: {} });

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
	wait?: Wait;

	loops: Record<string, LoopState>;
}

export function executionState(context: Pick<IExecuteFunctions, 'getContext'>): ExecutionState {
	const initial: ExecutionState = {
		version: 1,
		spent: {},
		seen: {},
		tries: {},
		evidence: {},
		offered: {},
		loops: {},
	};
	return (context.getContext('flow').agentGates ??= initial);
}

/** For a webhook, whose context has no `getContext`. A change is kept only if it resumes. */
export function waitOf(context: IWebhookFunctions): Wait | undefined {
	const state: ExecutionState | undefined =
		engineData(context).executionData.contextData.flow?.agentGates;
	return state?.wait;
}
