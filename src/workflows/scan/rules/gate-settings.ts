import type { JsonValue } from '../../../base/json/value';
import { quote } from '../../../base/text';
import { readsItems } from '../../../core/policy/reads-items';
import { POLICY_FIELDS } from '../../fields';
import { isNextNodeGate, gateOf } from '../../graph/gates';
import { stringsIn } from '../../values';
import { modeOf } from '../outline';
import type { ScanRule } from '../rule';

/** The parameters that hold the policy, for each policy source but the fields. */
const POLICY_PARAMETERS = new Map<JsonValue, string[]>([
	['json', ['policyJson']],
	['credential', []],
]);

export const gateDisabled: ScanRule = {
	code: 'scan.gate-disabled',
	meaning: 'A gate is disabled, so it checks nothing.',
	fix: 'Enable the node.',
	*find({ graph }) {
		const holdsItems = graph.nodes.some(isNextNodeGate);
		for (const node of graph.nodes.filter((one) => gateOf(one) && one.disabled)) {
			// After version 1, the side effect finds no gate.call. After version 2, it needs none.
			const runs = isNextNodeGate(node) || (holdsItems && gateOf(node) === 'approvalCheckpoint');
			const result = runs ? 'the node after it runs unchecked' : 'it checks nothing';
			yield {
				node,
				severity: runs ? 'high' : 'medium',
				message: `${quote(node.name)} is disabled, so ${result}.`,
			};
		}
	},
};

export const gatePinned: ScanRule = {
	code: 'scan.gate-pinned',
	meaning: 'A gate has pinned data, which a manual run emits unchecked.',
	fix: 'Unpin its data.',
	*find({ graph }) {
		for (const node of graph.gates.filter(({ pinned }) => pinned)) {
			const message = `${quote(node.name)} has pinned data, which a manual run emits unchecked.`;
			yield { node, severity: 'low', message };
		}
	},
};

export const gateLogOnly: ScanRule = {
	code: 'scan.gate-log-only',
	meaning: 'A gate is in log-only mode, so it stops nothing.',
	fix: 'Set its mode to Enforce.',
	*find({ graph }) {
		for (const node of graph.gates.filter((gate) => modeOf(gate) === 'log-only')) {
			const message = `${quote(node.name)} is in log-only mode, so it stops nothing.`;
			yield { node, severity: 'medium', message };
		}
	},
};

export const policyFromItem: ScanRule = {
	code: 'scan.policy-from-item',
	meaning: "An expression in a gate's policy reads an item, which the agent can write.",
	fix: 'Type the value in, or keep the policy in a credential.',
	*find({ graph }) {
		for (const node of graph.gates) {
			const { parameters } = node;
			const keys = POLICY_PARAMETERS.get(parameters.policySource) ?? [
				'policySource',
				...POLICY_FIELDS,
			];
			const key = keys.find((one) => stringsIn(parameters[one]).some(readsItems));
			if (!key) continue;
			const message = `The parameter ${key} of ${quote(node.name)} reads an item, so the agent could write its own rules.`;
			yield { node, severity: 'high', message };
		}
	},
};
