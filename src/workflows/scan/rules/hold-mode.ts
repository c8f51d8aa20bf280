import { quote } from '../../../base/text';
import { gateOf, isVersion2 } from '../../graph/gates';
import { holdingUnder } from '../../graph/holding';
import { gatesWithPolicy } from '../checked';
import type { ScanRule } from '../rule';
import { asksForReview } from './review-unheard';

export const holdMode: ScanRule = {
	code: 'scan.hold-mode',
	meaning:
		"Protect Tools cannot hold a call the chosen way, under this agent or this trigger's Response Mode.",
	fix: 'Pair Answer Now with When Last Node Finishes or Streaming, and Wait with response nodes.',
	*find({ graph }) {
		const policies = new Map(gatesWithPolicy(graph).map(({ gate, policy }) => [gate, policy]));
		for (const gate of graph.nodes) {
			if (gateOf(gate) !== 'protectTools' || !isVersion2(gate) || gate.disabled) continue;
			const policy = policies.get(gate);
			if (policy && !asksForReview(graph, gate, policy)) continue;
			const { way, advice } = holdingUnder(gate.parents, gate.parameters.onReview) ?? {};
			if (!advice) continue;
			const message = `${quote(gate.name)} ${way ? 'holds calls in another way than it is set to' : 'refuses every call that needs review'}.`;
			yield { node: gate, severity: way ? 'low' : 'medium', message, fix: advice };
		}
	},
};
