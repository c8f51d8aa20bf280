import type { IExecuteFunctions, INodeExecutionData, ISourceData } from 'n8n-workflow';
import type { EvidenceBasis } from '../../../src/engine/approval/offer';
import type { AuditRecord } from '../../../src/core/record';
import type { Hold } from '../../ProtectTools/hold/state';
import type { Note } from '../actions/notes';
import { engineData, hooksOf } from '../engine';
import type { GateField } from '../gate-field';
import type { ToolSite } from '../review/tool-calls';
import type { AwaitedCalls } from '../review/wait';

/** An item that left by a Review output, without its link. */
export interface OfferedItem {
	source: ISourceData;
	index: number;
	item: INodeExecutionData;
	/** The execution that its link leads to. */
	linkedIn?: string;
	/** Where its calls are the next nodes'. */
	note?: Note;
	/** The item is to gain `gate` even then. */
	addsGate?: boolean;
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
	seen: Record<string, string>;
}

/** An agent's name, its run, and its item, where the agent tells that. */
export type TurnKey = [agent: string, run: number, item: number | null];

export const newLoopState = (): LoopState => ({ stopped: 0, seen: {} });

/** What the gates of one execution share. n8n keeps it across a wait and a retry, and no item can reach it. */
export interface ExecutionState {
	version: 1;
	/** The first execution, and then each retry up to this one. */
	executions: string[];
	/** It was started from the editor. */
	trial?: boolean;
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
	/** The runs that only renew links, in the order in which they are queued. */
	renewals?: Array<{ source: ISourceData; again: number[] }>;
	wait?: Wait;

	loops: Record<string, LoopState>;
	/** Where each call that Protect Tools has held was made, by its id. */
	toolSites?: Record<string, ToolSite>;
	/** Those of them that version 2 has held. */
	holds?: Record<string, Hold>;
	/** What Protect Tools is waiting for, and the execution that its links lead to. */
	toolWait?: AwaitedCalls & { openedIn: string };
	/** The item for which Protect Tools made each run, by the run's id. */
	turnOfRun?: Record<string, TurnKey>;
}

/** In a webhook, a change to it is kept only if that resumes the execution. */
export function executionState(context: Pick<IExecuteFunctions, 'getExecutionId'>): ExecutionState {
	const flow = (engineData(context).executionData.contextData.flow ??= {});
	const state: ExecutionState = (flow.agentGates ??= {
		version: 1,
		trial: (context as Partial<IExecuteFunctions>).getMode?.() === 'manual',
		spent: {},
		seen: {},
		tries: {},
		evidence: {},
		offered: {},
		loops: {},
	});
	// An execution that began to wait before it had this list stored its calls under its own id.
	const retried = !state.wait && hooksOf(context)?.retryOf;
	const executions = (state.executions ??= retried ? [String(retried)] : []);
	if (!executions.includes(context.getExecutionId())) executions.push(context.getExecutionId());
	return state;
}
