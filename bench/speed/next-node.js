// 1,000 items through a gate that checks the next node, beside Edit Fields with the same expressions.
const { runScript } = require('../../scripts/setup/checkout');
const { gate, node, startN8n, workflow } = require('../../test/support');
const { demand, report, sideBySide } = require('./measure');

const ITEMS = Array.from({ length: 1000 }, (_, index) => ({
	to: `customer${index}@example.com`,
	order: `A${index}`,
	text: 'Your teapot has left our warehouse, and should arrive within three days.',
}));

const EXPRESSIONS = {
	toEmail: '={{ $json.to }}',
	subject: "=Order {{ $('Items').item.json.order }}",
	text: '={{ $json.text.trim() }}',
};

const assignments = Object.entries(EXPRESSIONS).map(([name, value]) => ({
	name,
	value,
	type: 'string',
}));

// Only the first node is timed, and the next one never runs.
const FLOWS = {
	gate: {
		Timed: gate('enforceToolCall', { allowRecipients: 'example.com' }, { typeVersion: 2 }),
		Next: node('emailSend', 2.1, {
			fromEmail: 'shop@example.com',
			emailFormat: 'text',
			...EXPRESSIONS,
		}),
	},
	set: { Timed: node('set', 3.4, { assignments: { assignments } }), Next: node('noOp', 1) },
};

async function race(n8n, rounds) {
	const contestants = {};
	for (const [name, { Timed, Next }] of Object.entries(FLOWS)) {
		const credentials = name === 'gate' ? await n8n.createCredential('smtp', {}) : undefined;
		// Placed above the mail node, this ends the execution before any mail is due.
		const Stop = node('stopAndError', 1, { errorMessage: 'Timed.' });
		const nodes = { Timed, Stop, Next: { ...Next, credentials } };
		const stopsAt = name === 'gate' ? 'Timed:3' : 'Timed';
		const flow = await n8n.publish(workflow(nodes, ['Items > Timed > Next', `${stopsAt} > Stop`]));
		contestants[name] = async () => {
			const execution = await flow.run(ITEMS);
			demand(execution.items('Timed').length === ITEMS.length, `${name} to pass every item`);
			demand(execution.runs('Next').length === 0, 'the next node not to run');
			return execution.runs('Timed')[0].executionTime;
		};
	}
	const ms = await sideBySide(contestants, rounds);
	report('Enforce Tool Call before Send Email', ms.gate, 'ms');
	report('Edit Fields with the same expressions', ms.set, 'ms');
	report('Ratio', ms.gate / ms.set, 'x', { atMost: 1.3 });
}

runScript(async () => {
	const n8n = await startN8n();
	try {
		await race(n8n, 7);
		return 0;
	} finally {
		await n8n.stop();
	}
});
