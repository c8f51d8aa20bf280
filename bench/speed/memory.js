// The live heap of a real n8n over 10,000 executions of three gates, each with a call of its own.
const fs = require('node:fs');
const path = require('node:path');
const { runScript } = require('../../scripts/setup/checkout');
const { startN8n, waitFor } = require('../../test/support');
const { inARow, threeGates } = require('./flows');
const { MB, demand, report, scratchFolder } = require('./measure');
const { arguedRefund } = require('./work');

const [STEP, TOTAL, AT_ONCE] = [2000, 10_000, 4];

runScript(async () => {
	const file = path.join(scratchFolder(), 'heap');
	const NODE_OPTIONS = `--expose-gc --require ${JSON.stringify(require.resolve('./heap-probe'))}`;
	const n8n = await startN8n({ env: { NODE_OPTIONS, HEAP_PROBE_FILE: file } });
	try {
		const flow = await n8n.publish(inARow(threeGates(), { saveDataSuccessExecution: 'none' }));
		const heaps = [];
		for (let done = 0, goal = STEP; goal <= TOTAL; goal += STEP) {
			const send = async () => {
				while (done < goal) {
					const { body } = await flow.call([arguedRefund(done++)]);
					demand(body.gate?.verdict === 'allow', 'an allowed call');
				}
			};
			await Promise.all(Array.from({ length: AT_ONCE }, send));
			fs.writeFileSync(file, '');
			process.kill(n8n.pid(), 'SIGWINCH');
			heaps.push(
				(await waitFor('the size of the heap', () => Number(fs.readFileSync(file, 'utf8')))) / MB,
			);
			report(`Live heap after ${goal.toLocaleString('en')} executions`, heaps.at(-1), 'MB');
		}
		// Not the first: n8n frees some of its start-up data late, which would hide a leak.
		const lowest = Math.min(...heaps.slice(0, -1));
		report('Growth since the lowest reading', (heaps.at(-1) / lowest - 1) * 100, '%', {
			atMost: 3,
		});
		return 0;
	} finally {
		await n8n.stop();
	}
});
