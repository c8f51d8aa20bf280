import type { IExecuteFunctions } from 'n8n-workflow';
import type { Transcript } from '../../../core/evidence/run';
import type { Finding } from '../../../core/finding';
import type { JsonObject } from '../../../core/json/value';

/** What Evidence Gate judged a call by, kept so that a reviewer's edit can be judged the same way. */
export interface EvidenceBasis {
	policy: JsonObject;
	transcript: Transcript | Finding;
	trusted?: JsonObject;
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
	evidence: Record<string, EvidenceBasis>;
}

export function executionState(context: Pick<IExecuteFunctions, 'getContext'>): ExecutionState {
	const initial: ExecutionState = { version: 1, spent: {}, seen: {}, tries: {}, evidence: {} };
	return (context.getContext('flow').agentGates ??= initial);
}
