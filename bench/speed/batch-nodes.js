// The nodes that 10,000 items are sent through, timed by what n8n itself records for the node.
const { aiNode, code, gateWith, node, workflow } = require('../../test/support');
const { demand } = require('./measure');
const { refund, rulesFor } = require('./work');

/** Expressions cannot read `arguments`, hence `args`. */
const ITEMS = Array.from({ length: 10_000 }, (_, index) => refund(index)).map(
	({ action, arguments: args }) => ({ action, args }),
);

const condition = (leftValue, type, operation, rightValue) => ({
	leftValue: `={{ ${leftValue} }}`,
	rightValue,
	operator: { type, operation },
});

/** Each node, and how many items it must pass. */
const NODES = {
	gate: [gateWith('enforceToolCall', { version: 1, tools: [rulesFor('refund')] }), 9000],
	code: [
		code(`return $input.all().filter(({ json }) =>
			json.action === 'refund' && typeof json.args.order_id === 'string' && json.args.amount <= 100);`),
		9000,
	],
	if: [
		node('if', 2.2, {
			conditions: {
				combinator: 'and',
				conditions: [
					condition('$json.action', 'string', 'equals', 'refund'),
					condition('$json.args.order_id', 'string', 'exists'),
					condition('$json.args.amount', 'number', 'lte', 100),
				],
			},
		}),
		9000,
	],
	secrets: [
		gateWith('enforceToolCall', {
			version: 1,
			unlistedTools: 'allow',
			guards: [{ kind: 'secrets' }],
		}),
		10_000,
	],
	guardrails: [
		aiNode('guardrails', 2, {
			// It takes compact JSON for a secret.
			text: "={{ Object.values($json.args).join(' ') }}",
			guardrails: { secretKeys: { value: { permissiveness: 'balanced' } } },
		}),
		10_000,
	],
};

/** Publishes a workflow for each node. Each contestant runs one batch, and answers its milliseconds. */
async function contestantsIn(n8n, names) {
	const contestants = {};
	for (const name of names) {
		const [Node, passing] = NODES[name];
		const flow = await n8n.publish(workflow({ Node }, ['Items > Node']));
		contestants[name] = async () => {
			const execution = await flow.run(ITEMS);
			demand(execution.items('Node').length === passing, `${name} to pass ${passing} items`);
			return execution.runs('Node')[0].executionTime;
		};
	}
	return contestants;
}

module.exports = { contestantsIn };
