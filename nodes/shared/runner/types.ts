import type { IExecuteFunctions } from 'n8n-workflow';
import type { GateName } from '../../../src/core/decision';
import type { Policy } from '../../../src/core/policy/policy';
import type { Carried } from '../../../src/core/receipt/carried';
import type { Case, DecisionRequest, RequestSource, Stage } from '../../../src/engine/request';
import type { ExecutionState } from './state';

/** One run of a gate's node, over all of its input items. */
export interface Batch {
	context: IExecuteFunctions;
	node: string;
	/** Of the first execution, where this one is a retry. */
	executionId: string;
	now: number;
	state: ExecutionState;
	routeReplies: boolean;
	maxAttempts: number;
}

/** One thing to decide, and where it came from. It becomes one output item. */
export interface ItemRequest extends DecisionRequest {
	itemIndex: number;
	/** What earlier gates passed on. */
	carried?: Carried;
}

/** What an item's requests are judged by. */
export type EvidenceReader = (itemIndex: number) => Omit<RequestSource, 'readings'>;

/** What sets one gate's node apart from the others. */
export interface GateNode {
	name: GateName;
	stages: readonly Stage[];
	/** Undefined where the policy needs no runs. */
	gatherEvidence?(context: IExecuteFunctions, policy: Policy): EvidenceReader | undefined;
	/** The work that must wait, such as a judge. It runs before anything is recorded. */
	furtherChecks?(cases: Case[], batch: Batch, policy: Policy): Promise<void>;
}
