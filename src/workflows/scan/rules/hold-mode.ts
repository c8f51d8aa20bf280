import { quote } from '../../../base/text';
import { isProtectTools2 } from '../../graph/gates';
import { holdingUnder } from '../../graph/holding';
import { asksForReview } from '../checked';
import { policyOf } from '../outline';
import type { ScanRule } from '../rule';

export const holdMode: ScanRule = {
	code: 'scan.hold-mode',
	meaning:
		"Protect Tools cannot hold a call the chosen way, under this agent or this trigger's Response Mode.",
	fix: 'Pair Answer Now with When Last Node Finishes or Streaming, and Wait with response nodes.',
	*find({ graph }) {
		for (const gate of graph.gates.filter(isProtectTools2)) {
			const policy = policyOf(gate);
			if (policy && !asksForReview(graph, gate, policy)) continue;
			const { way, advice } = holdingUnder(gate.parents, gate.parameters.onReview) ?? {};
			if (!advice) continue;
			const message = `${quote(gate.name)} ${way ? 'holds calls in another way than it is set to' : 'refuses every call that needs review'}.`;
			yield { node: gate, severity: way ? 'low' : 'medium', message, fix: advice };
		}
	},
};
