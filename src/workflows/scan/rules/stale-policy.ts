import { quote } from '../../../base/text';
import type { WorkflowNode } from '../../export';
import { afterReview, gateOf, isCheckpoint, isVersion2, ownType } from '../../graph/gates';
import type { ScanRule } from '../rule';

/** The parameters by which a node takes a policy from a credential. */
const credentialsOf = ({ parameters }: WorkflowNode) => [
	...(parameters.policySource === 'credential' ? ['policySource'] : []),
	...(parameters.sharedPolicy === true ? ['sharedPolicy'] : []),
];

export const stalePolicy: ScanRule = {
	code: 'scan.stale-policy',
	meaning:
		"A gate's policy is a credential, and its checkpoint does not check by it at release. A call that was held before the policy changed still runs.",
	fix: "Use version 2 of Approval Checkpoint, set Policy at Release to Credential or switch on Check the Shared Policy Again, and select the gate's credential.",
	*find({ graph }) {
		const trails = graph.enabled.filter((node) => ownType(node) === 'auditTrail');
		const reported = new Set<WorkflowNode>();
		for (const gate of graph.gates.filter((node) => credentialsOf(node).length > 0)) {
			const offering = gateOf(gate) === 'protectTools' ? trails : [gate];
			for (const node of offering.flatMap(afterReview).filter(isCheckpoint)) {
				const own = isVersion2(node) ? credentialsOf(node) : [];
				if (reported.has(node) || credentialsOf(gate).every((one) => own.includes(one))) continue;
				reported.add(node);
				const message = `${quote(node.name)} releases the calls of ${quote(gate.name)} without checking them by its policy credential again.`;
				yield { node, severity: 'medium', message, path: [gate.name, node.name] };
			}
		}
	},
};
