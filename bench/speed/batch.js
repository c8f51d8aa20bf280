// 10,000 items through one node of a real n8n, by the time that n8n itself records for the node.
const { runScript } = require('../../scripts/setup/checkout');
const { aiNode, code, gateWith, node, startN8n, workflow } = require('../../test/support');
const { demand, report, sideBySide } = require('./measure');
const { refund, rulesFor } = require('./work');

const ITEMS = Array.from({ length: 10_000 }, (_, index) => refund(index));

const condition = (leftValue, type, operation, rightValue) => ({
	leftValue: `={{ ${leftValue} }}`,
	rightValue,
	operator: { type, operation },
});

/** Each node, and how many items it must pass. Expressions cannot read `arguments`, hence `args`. */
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

runScript(async () => {
	const n8n = await startN8n();
	try {
		const items = ITEMS.map(({ action, arguments: args }) => ({ action, args }));
		const contestant = async (name) => {
			const [Node, passing] = NODES[name];
			const flow = await n8n.publish(workflow({ Node }, ['Items > Node']));
			return async () => {
				const execution = await flow.run(items);
				demand(execution.items('Node').length === passing, `${name} to pass ${passing} items`);
				return execution.runs('Node')[0].executionTime;
			};
		};
		const race = async (names, rounds) => {
			const entered = [];
			for (const name of names) entered.push([name, await contestant(name)]);
			return await sideBySide(Object.fromEntries(entered), rounds);
		};
		const ms = {
			...(await race(['gate', 'code', 'secrets'], 21)),
			...(await race(['if', 'guardrails'], 1)),
		};

		report('Enforce Tool Call, with its signed records', ms.gate, 'ms');
		report('Code', ms.code, 'ms');
		report('IF', ms.if, 'ms');
		report('Faster than Code by', ms.code / ms.gate, 'x', { atLeast: 3 });
		report('Faster than IF by', ms.if / ms.gate, 'x', { atLeast: 50 });
		report('Enforce Tool Call with the secrets guard', ms.secrets, 'ms');
		report('Guardrails, secret keys', ms.guardrails, 'ms');
		report('Faster than Guardrails by', ms.guardrails / ms.secrets, 'x', { atLeast: 20 });
		return 0;
	} finally {
		await n8n.stop();
	}
});
