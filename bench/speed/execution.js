// One item for each execution of a real n8n: three gates beside three No Operation nodes.
const path = require('node:path');
const { DatabaseSync } = require('node:sqlite');
const { runScript } = require('../../scripts/setup/checkout');
const { noOp, startN8n } = require('../../test/support');
const { inARow, threeGates } = require('./flows');
const { demand, report, sideBySide, timed } = require('./measure');
const { arguedRefund } = require('./work');

// Timed in a run, because n8n saves an execution after it has answered.
const RUN = 40;

runScript(async () => {
	const n8n = await startN8n();
	try {
		let serial = 0;
		const perExecution = async (nodes, isRight) => {
			const flow = await n8n.publish(inARow(nodes));
			const once = async () =>
				demand(isRight((await flow.call([arguedRefund(serial++)])).body), 'an allowed call');
			return async () =>
				(await timed(async () => {
					for (let i = 0; i < RUN; i++) await once();
				})) / RUN;
		};
		const contestants = {
			gates: await perExecution(threeGates(), ({ gate }) => gate.receipts.length === 3),
			noOps: await perExecution({ A: noOp(), B: noOp(), C: noOp() }, ({ action }) => action),
			commits: threeCommits(n8n.userFolder),
		};
		await sideBySide(contestants, 5);
		const ms = await sideBySide(contestants, 15);

		report('An execution with three gates', ms.gates, 'ms');
		report('With three No Operation nodes', ms.noOps, 'ms');
		report('Three synced commits on this disk', ms.commits, 'ms');
		report('More time, beyond the commits', ((ms.gates - ms.commits) / ms.noOps - 1) * 100, '%', {
			atMost: 15,
		});
		return 0;
	} finally {
		await n8n.stop();
	}
});

/** The least that three durable records cost: one small row each, synced as the store syncs. */
function threeCommits(folder) {
	const database = new DatabaseSync(path.join(folder, 'commits.sqlite'));
	database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (text)');
	const insert = database.prepare('INSERT INTO rows VALUES (?)');
	const row = 'x'.repeat(1000);
	return async () =>
		(await timed(() => {
			for (let i = 0; i < RUN * 3; i++) insert.run(row);
		})) / RUN;
}
