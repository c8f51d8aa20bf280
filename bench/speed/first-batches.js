// The best of the first three batches of 10,000 items after n8n starts, with an empty store.
const { runScript } = require('../../scripts/setup/checkout');
const { startN8n } = require('../../test/support');
const { contestantsIn } = require('./batch-nodes');
const { inTurn, median, report } = require('./measure');

const [STARTS, BATCHES] = [5, 3];

async function bestAfterStart() {
	const n8n = await startN8n();
	try {
		const { gate, code } = await contestantsIn(n8n, ['gate', 'code']);
		const best = { gate: Infinity, code: Infinity };
		for (let batch = 0; batch < BATCHES; batch++) {
			best.gate = Math.min(best.gate, await gate());
			best.code = Math.min(best.code, await code());
		}
		return best;
	} finally {
		await n8n.stop();
	}
}

runScript(async () => {
	const starts = await inTurn(Array(STARTS), bestAfterStart);
	const [gate, code] = ['gate', 'code'].map((name) => median(starts.map((best) => best[name])));
	report('Enforce Tool Call, with its signed records', gate, 'ms');
	report('Code', code, 'ms');
	report('Faster than Code by', code / gate, 'x', { atLeast: 2 });
	return 0;
});
