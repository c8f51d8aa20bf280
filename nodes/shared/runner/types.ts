import type { IExecuteFunctions } from 'n8n-workflow';
import type { Gate, GateAssessment, GateContext } from '../../../src/engine/gates/gate';
import type { JsonObject } from '../../../src/base/json/value';
import type { Policy } from '../../../src/core/policy/policy';
import type { Reading } from '../../../src/core/proposal/types';
import type { Carried } from '../../../src/core/receipt/carried';
import type { Approval, Store } from '../../../src/store/store';
import type { ExecutionState } from './state';

/** One run of a gate's node, over all of its input items. */
export interface Batch {
	context: IExecuteFunctions;
	node: string;
	workflow: { id: string; name: string };
	executionId: string;
	now: number;
	state: ExecutionState;
	routeReplies: boolean;
	maxAttempts: number;
}

/** A batch whose policy has loaded and whose store is open. */
export interface ReadyBatch extends Batch {
	policy: Policy;
	store: Store;
}

/** One thing to decide, and what is known of it so far. It becomes one output item. */
export interface Case {
	itemIndex: number;
	callId: string;
	reading?: Reading;
	/** What earlier gates passed on. */
	carried?: Carried;
	assessment: GateAssessment;
	evidence?: GateContext['evidence'];
	/** Stored with the decision, if the verdict is `review`. */
	approval?: Approval;
	/** Becomes `gate.review`, on the Review output alone. */
	review?: JsonObject;
}

export type EvidenceReader = (itemIndex: number) => ReturnType<GateContext['evidence']>;

/** What sets one gate's node apart from the others. */
export interface GateNode {
	gate: Gate;
	/** Gathers what the gate may ask for, since its checks cannot wait. */
	gatherEvidence?(batch: ReadyBatch): Promise<EvidenceReader | undefined>;
	/** The work that must wait, such as limits or a judge. It runs before anything is recorded. */
	complete?(cases: Case[], batch: ReadyBatch): Promise<void>;
}
