import { quote } from '../../../base/text';
import type { WorkflowNode } from '../../export';
import {
	afterReview,
	gateOf,
	isCheckpoint,
	isVersion2,
	offersReview,
	ownType,
} from '../../graph/gates';
import { holdingUnder } from '../../graph/holding';
import { asksForReview, gatesWithPolicy } from '../checked';
import type { Hit, ScanRule } from '../rule';

export const reviewUnheard: ScanRule = {
	code: 'scan.review-unheard',
	meaning: 'A policy sends calls to review, and the review reaches nobody.',
	fix: 'Wire Review to a message and then to Approval Checkpoint, and Approved to the side effect.',
	*find({ graph }) {
		const isHeard = (node: WorkflowNode) =>
			afterReview(node).some((next) => isCheckpoint(next) || graph.acts(next));
		for (const { gate, policy } of gatesWithPolicy(graph)) {
			const inLoop = gateOf(gate) === 'protectTools';
			if (!(inLoop || offersReview(gate, 1)) || !asksForReview(graph, gate, policy)) continue;
			if (inLoop && isVersion2(gate)) {
				yield* unheardInLoop(gate);
				continue;
			}
			const offering = inLoop
				? graph.nodes.filter((node) => ownType(node) === 'auditTrail')
				: [gate];
			if (offering.some(isHeard)) continue;
			const message = `${quote(gate.name)} sends calls to review, but neither a message nor a checkpoint gets them.`;
			yield { node: gate, severity: 'medium', message };
		}
	},
};

/** Version 2 of Protect Tools tells the reviewer itself. */
function* unheardInLoop(gate: WorkflowNode): Iterable<Hit> {
	const name = quote(gate.name);
	const hit = { node: gate, severity: 'medium' } as const;
	if (!holdingUnder(gate.parents, gate.parameters.onReview)) {
		const message = `${name} sends calls to review, but an MCP server cannot wait for a person, so they are refused.`;
		yield { ...hit, message, fix: 'Allow those calls under guards, or block them.' };
	} else if (
		gate.parameters.tellReviewer !== 'trigger' &&
		gate.messengers.every((one) => one.disabled)
	) {
		const message = `${name} sends calls to review, but can tell nobody, so they are refused.`;
		yield { ...hit, message, fix: 'Connect a message tool to its Reviewer input.' };
	}
}
