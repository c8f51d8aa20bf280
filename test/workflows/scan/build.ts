import { Scanner } from '../../../src/workflows/scan';
import { workflowsIn } from '../../../src/workflows/scan/workflow';

const node =
	(prefix: string) =>
	(type: string, parameters = {}, more = {}) => ({
		type: `${prefix}.${type}`,
		typeVersion: 4,
		parameters,
		...more,
	});
export const stock = node('n8n-nodes-base');
export const ai = node('@n8n/n8n-nodes-langchain');
export const ours = node('n8n-nodes-agent-gates');

export const post = (body = '$json.gate.call.args') =>
	stock('httpRequest', { method: 'POST', jsonBody: `={{ ${body} }}` });
export const slack = (text: string, more = {}) =>
	stock('slack', { text: `={{ ${text} }}`, ...more });
export const set = (name: string, value: string, includeOtherFields = false) =>
	stock('set', {
		assignments: { assignments: [{ name, value: `={{ ${value} }}` }] },
		includeOtherFields,
	});

const USUAL = {
	Agent: ai('agent'),
	Objection: ours('requireCounterPosition'),
	Evidence: ours('evidenceGate'),
	Enforce: ours('enforceToolCall'),
	Checkpoint: ours('approvalCheckpoint'),
	Protect: ours('protectTools'),
	Input: stock('executeWorkflowTrigger'),
	If: stock('if'),
	Post: post(),
};

/**
 * A workflow as n8n exports it, from wires such as `Agent > Enforce:2 > Slack` (with the index of
 * an output) and `Tool @ Agent` (a tool attached). The usual nodes need not be given.
 */
export function workflow(wiring: string, given = {}, more = {}) {
	const names = new Set<string>();
	const connections = {};
	for (const chain of wiring.split(', ')) {
		const type = chain.includes('@') ? 'ai_tool' : 'main';
		const steps = chain.split(/ [>@] /).map((step) => step.split(':'));
		steps.forEach(([name, output = '0'], at) => {
			names.add(name);
			if (at + 1 === steps.length) return;
			const outputs = ((connections[name] ??= {})[type] ??= []);
			(outputs[output] ??= []).push({ node: steps[at + 1][0], type, index: 0 });
		});
	}
	const nodes = [...names].map((name) => ({ name, ...(given[name] ?? USUAL[name]) }));
	return { name: 'Test', nodes, connections, ...more };
}

/** The findings in the first workflow. It may call the others. */
export function findings(...saved: object[]) {
	const workflows = workflowsIn(JSON.parse(JSON.stringify(saved)));
	return new Scanner(workflows).findingsIn(workflows[0]);
}

/** Each finding as `code node`. */
export const scan = (...saved: object[]) =>
	findings(...saved).map(({ code, node }) => `${code.replace('scan.', '')} ${node}`);
