import { parseJson } from '../../base/json/parse';
import type { JsonValue } from '../../base/json/value';
import { readsItems } from '../../core/policy/expression';
import { quote } from '../../base/text';
import { follow, type Graph } from './graph';
import { offersReview } from './outputs';
import { gateOf } from './roles';
import { scanFinding, type ScanFinding } from './rules';
import { objectOf, stringsIn, type WorkflowNode } from './workflow';

/** The parameters that hold the policy, for each policy source. */
const POLICY_PARAMETERS = new Map<JsonValue, string[]>([
	['json', ['policyJson']],
	['credential', []],
]);
const POLICY_FIELDS = ['policySource', 'mode', 'unlistedTools', 'tools', 'rules'];

export function gateFindings(graph: Graph): ScanFinding[] {
	const afterReview = follow(graph, offersReview, () => true);
	return graph.nodes.filter(gateOf).flatMap((gate) => {
		if (gate.disabled)
			return scanFinding(
				'scan.gate-disabled',
				gate,
				`${quote(gate.name)} is disabled, so it checks nothing.`,
			);
		return [...settingFindings(gate), ...wiringFindings(graph, gate, afterReview.has(gate))];
	});
}

function* settingFindings(gate: WorkflowNode): Iterable<ScanFinding> {
	const name = quote(gate.name);
	if (gate.pinned) {
		yield scanFinding(
			'scan.gate-pinned',
			gate,
			`${name} has pinned data, which a manual run emits unchecked.`,
		);
	}
	if (modeOf(gate) === 'log-only') {
		yield scanFinding(
			'scan.gate-log-only',
			gate,
			`${name} is in log-only mode, so it stops nothing.`,
		);
	}
	const keys = POLICY_PARAMETERS.get(gate.parameters.policySource) ?? POLICY_FIELDS;
	const key = keys.find((one) => stringsIn(gate.parameters[one]).some(readsItems));
	if (key) {
		yield scanFinding(
			'scan.policy-from-item',
			gate,
			`The parameter ${key} of ${name} reads an item, so the agent could write its own rules.`,
		);
	}
}

/** Unknown for a policy in a credential, which an export does not hold. */
function modeOf({ parameters: { policySource, policyJson, mode } }: WorkflowNode) {
	if (!POLICY_PARAMETERS.has(policySource)) return mode;
	if (policySource !== 'json') return undefined;
	const parsed =
		typeof policyJson === 'string'
			? parseJson(policyJson.trim().replace(/^=/, ''))
			: { value: policyJson };
	return 'value' in parsed ? objectOf(parsed.value).mode : undefined;
}

function* wiringFindings(
	graph: Graph,
	gate: WorkflowNode,
	followsReview: boolean,
): Iterable<ScanFinding> {
	const role = graph.role(gate);
	const miswired = (fault: string, fix: string) =>
		scanFinding('scan.gate-miswired', gate, `${quote(gate.name)} ${fault}.`, { fix });
	if (role === 'protectTools') {
		if (gate.tools.length === 0 || gate.parents.length === 0) {
			yield miswired(
				'does not stand between an agent and a tool',
				'Attach tools to it, and it to the agent.',
			);
		}
	} else if (!gate.hasInput) {
		yield miswired(
			'has no input, so nothing passes through it',
			'Put it on the wire to the side effect.',
		);
	} else if (role === 'approvalCheckpoint' && !followsReview) {
		yield miswired(
			'does not follow a Review output that offers calls for approval',
			'Wire the Review output of Enforce Tool Call to it, through a message node.',
		);
	} else if (role === 'enforceToolCall') {
		const next = gate.wires.find(
			({ output, to }) =>
				output === 0 && ['requireCounterPosition', 'evidenceGate'].includes(graph.role(to)),
		);
		if (next)
			yield miswired(
				`comes before ${quote(next.to.name)}, so it cannot see that gate's receipt`,
				'Put Enforce Tool Call last.',
			);
	}
}
