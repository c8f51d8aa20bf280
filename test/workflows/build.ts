import versions from '../../src/catalogue/data/nodes.json';
import { workflowsIn } from '../../src/workflows/export';
import { Collection } from '../../src/workflows/graph/collection';
import { scanWorkflow } from '../../src/workflows/scan';

/** The newest version of a stock node, or of the node that a tool is made from. */
const newest = (type: string) =>
	Math.max(
		1,
		...(versions[type] ?? versions[type.replace(/Tool$/, '')] ?? []).flatMap((one) => one.versions),
	);

const node =
	(prefix: string) =>
	(type: string, parameters = {}, more = {}) => ({
		type: `${prefix}.${type}`,
		typeVersion: newest(`${prefix}.${type}`),
		parameters,
		...more,
	});
export const stock = node('n8n-nodes-base');
export const ai = node('@n8n/n8n-nodes-langchain');
export const ours = node('n8n-nodes-agent-gates');

/** A gate of version 2 with a JSON policy. */
export const ours2 = (type: string, policy = {}, more = {}) =>
	ours(
		type,
		{ policySource: 'json', policyJson: JSON.stringify({ version: 1, ...policy }) },
		{ typeVersion: 2, ...more },
	);

export const mail = (toEmail: string, more = {}) =>
	stock('emailSend', { toEmail, text: '={{ $json.output }}', ...more });
export const request = (url: string, method = 'POST') => stock('httpRequest', { method, url });
export const query = (text: string, options = {}, type = 'postgres') =>
	stock(type, { operation: 'executeQuery', query: text, options });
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
	Gate: ours2('enforceToolCall'),
	Hook: stock('webhook'),
	Loop: stock('splitInBatches'),
	Merge: stock('merge'),
	Checkpoint: ours('approvalCheckpoint'),
	Protect: ours('protectTools'),
	Input: stock('executeWorkflowTrigger'),
	If: stock('if'),
	Post: post(),
};

/**
 * A workflow as n8n exports it, from wires such as `Agent > Enforce:2 > Slack` (with the index of
 * an output), `If > Merge#1` (that of an input) and `Tool @ Agent` (a tool attached). The usual nodes need not be given.
 */
export function workflow(wiring: string, given = {}, more = {}) {
	const names = new Set<string>();
	const connections = {};
	for (const chain of wiring.split(', ')) {
		const type = chain.includes('@') ? 'ai_tool' : 'main';
		const steps = chain.split(/ [>@] /).map((step) => {
			const [, name, input = 0, output = 0] = /^(.*?)(?:#(\d))?(?::(\d))?$/.exec(step);
			return { name, input: Number(input), output };
		});
		steps.forEach(({ name, output }, at) => {
			names.add(name);
			if (at + 1 === steps.length) return;
			const outputs = ((connections[name] ??= {})[type] ??= []);
			(outputs[output] ??= []).push({ node: steps[at + 1].name, type, index: steps[at + 1].input });
		});
	}
	const nodes = [...names].map((name, at) => ({
		name,
		position: [at * 208, 0],
		...(given[name] ?? USUAL[name]),
	}));
	return { name: 'Test', nodes, connections, ...more };
}

/** The findings in the first workflow. It may call the others. */
export async function findings(...saved: object[]) {
	const workflows = workflowsIn(JSON.parse(JSON.stringify(saved)));
	return scanWorkflow(await Collection.of(workflows), workflows[0]);
}

/** Each finding as `code node`. */
export const scan = async (...saved: object[]) =>
	(await findings(...saved)).map(({ code, node }) => `${code.replace('scan.', '')} ${node}`);
