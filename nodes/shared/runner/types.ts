import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { GateName } from '../../../src/core/decision';
import type { Policy } from '../../../src/core/policy/policy';
import type { Reading } from '../../../src/core/proposal/types';
import type { Carried } from '../../../src/core/receipt/carried';
import type { Incoming } from '../../../src/core/receipt/incoming';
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
	/** The calls are those of the nodes wired to Allowed. */
	wired: boolean;
	routeReplies: boolean;
	maxAttempts: number;
}

/** One call or reply of an item. */
export interface Part extends Incoming {
	/** All that the item proposes, where that is more than its parts. */
	readings?: readonly Reading[];
	/** Which try an earlier gate took it for. */
	attempt?: unknown;
	/** See `NextCall`. */
	fingerprint?(): string;
}

/** Where a gate finds what to decide. */
export interface Intake {
	/** As they are to be passed on. */
	items: INodeExecutionData[];
	partsOf(itemIndex: number): Part[];
}

/** One thing to decide, and where it came from. */
export interface ItemRequest extends DecisionRequest, Pick<Part, 'attempt' | 'fingerprint'> {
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
