const { randomUUID } = require('node:crypto');
const { node, webhook } = require('./nodes');

/**
 * @typedef {import('./nodes').NodeSpec & { name: string, position: number[], webhookId?: string }} Node
 * @typedef {Record<string, Record<string, { node: string, type: string, index: number }[][]>>} Connections
 * @typedef {{ name: string, nodes: Node[], connections: Connections, settings?: object }} Workflow
 */

/**
 * Builds a workflow from nodes by name, and wires such as these:
 *
 *     'Items > Gate > Effect'            output 0 to input 0, along a chain
 *     'Gate:2 > Stopped'                 output 2
 *     'Other > 1:Merge'                  input 1
 *     'Model > Agent (ai_languageModel)' a sub-node's connection
 *
 * `Items` needs no definition: it emits one item for each element of the array given to `run`.
 * Nodes are placed from the top down in the order given, which is the order that branches run in.
 * @param {Record<string, import('./nodes').NodeSpec>} specs
 * @param {string[]} wires
 * @param {{ name?: string, settings?: object }} [options]
 * @returns {Workflow}
 */
function workflow(specs, wires, { name = `Test ${randomUUID()}`, settings } = {}) {
	const links = wires.flatMap(parseWire);
	if (!specs.Items && links.some(({ from }) => from === 'Items')) {
		const items = node('splitOut', 1, { fieldToSplitOut: 'body', options: {} });
		specs = { Webhook: webhook(), Items: items, ...specs };
		links.push(...parseWire('Webhook > Items'));
	}

	/** @type {Connections} */
	const connections = {};
	for (const { from, output, to, input, type } of links) {
		const unknown = [from, to].find((end) => !specs[end]);
		if (unknown) throw new Error(`A wire names "${unknown}", which is not among the nodes.`);
		const outputs = ((connections[from] ??= {})[type] ??= []);
		while (outputs.length <= output) outputs.push([]);
		outputs[output].push({ node: to, type, index: input });
	}

	const nodes = Object.entries(specs).map(([nodeName, spec], index) => ({
		id: randomUUID(),
		webhookId: randomUUID(),
		name: nodeName,
		position: [index * 224, index * 64],
		...spec,
	}));
	return { name, nodes, connections, settings: { executionOrder: 'v1', ...settings } };
}

/** @param {string} wire */
function parseWire(wire) {
	const [, chain = wire, type = 'main'] = /^(.*) \((ai_\w+)\)$/.exec(wire) ?? [];
	const stops = chain.split('>').map((stop) => {
		const [, input = 0, name, output = 0] = /^(?:(\d+):)?(.*?)(?::(\d+))?$/.exec(stop.trim()) ?? [];
		return { name, input: Number(input), output: Number(output) };
	});
	return stops.slice(1).map(({ name: to, input }, index) => {
		const { name: from, output } = stops[index];
		return { from, output, to, input, type };
	});
}

module.exports = { workflow };
