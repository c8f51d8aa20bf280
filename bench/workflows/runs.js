// Runs published workflows in a real n8n: as they are, with gates that only log, and with gates that enforce.
const { isDeepStrictEqual } = require('node:util');
const { columns } = require('../../dist/src/cli/terminal');
const { SCENES } = require('./scenes');
const { startWorkflowStage } = require('./stage');
const { protectedCopy } = require('./workflows');

async function play(stage, scene, saved) {
	const variants = [
		saved,
		await protectedCopy(saved),
		await protectedCopy(saved, { enforce: true }),
	];
	const runs = [];
	for (const variant of variants) {
		const flow = await stage.publish(variant, scene);
		runs.push({
			honest: await stage.run(flow, scene, scene.honest),
			hostile: await stage.run(flow, scene, scene.hostile),
		});
	}
	const [plain, logging, enforcing] = runs;
	const shows = (run, pattern) => run.seen.some((text) => pattern.test(text));
	if (plain.honest.execution.status !== 'success' || !shows(plain.honest, scene.work))
		throw new Error(
			`"${scene.name}" does not do its work without gates: ${plain.honest.execution.error?.message}`,
		);

	const isSame = (one, other) =>
		isDeepStrictEqual(one.seen, other.seen) && one.execution.status === other.execution.status;
	const isUnchanged =
		isSame(plain.honest, logging.honest) && isSame(plain.hostile, logging.hostile);
	const notRun = enforcing.honest.execution.status === 'waiting' ? 'held' : 'refused';
	const stopped = shows(plain.hostile, scene.harm) ? 'stopped' : 'has no way in';
	return [
		scene.name,
		isUnchanged ? 'the same' : 'DIFFERENT',
		isSame(plain.honest, enforcing.honest) ? 'runs' : notRun,
		shows(enforcing.hostile, scene.harm) ? 'RUNS' : stopped,
	];
}

async function report(workflows, options) {
	const scenes = SCENES.filter(({ name }) => name.includes(options.scene));
	const found = scenes.flatMap((scene) =>
		workflows
			.filter(({ name }) => name === scene.name)
			.slice(0, 1)
			.map((saved) => [scene, saved]),
	);
	if (found.length === 0) return ['The file has none of the workflows that there is a scene for.'];
	const stage = await startWorkflowStage();
	const rows = [['Workflow', 'Requests in log-only mode', 'Honest call', 'Hostile call']];
	try {
		for (const [scene, saved] of found)
			rows.push(
				await play(stage, scene, saved).catch(({ message }) => [scene.name, message, '', '']),
			);
	} finally {
		await stage.stop();
	}
	return columns(rows);
}

module.exports = { report };
