// 10,000 items through one node of a real n8n that is warm.
const { runScript } = require('../../scripts/setup/checkout');
const { startN8n } = require('../../test/support');
const { contestantsIn } = require('./batch-nodes');
const { recordsAlone } = require('./floor');
const { report, sideBySide } = require('./measure');

runScript(async () => {
	const n8n = await startN8n();
	try {
		const quick = await contestantsIn(n8n, ['gate', 'code', 'secrets']);
		const ms = {
			...(await sideBySide({ ...quick, records: await recordsAlone() }, 21)),
			...(await sideBySide(await contestantsIn(n8n, ['if', 'guardrails']), 1)),
		};

		report('Enforce Tool Call, with its signed records', ms.gate, 'ms');
		report('The records and receipts alone, outside n8n', ms.records, 'ms');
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
