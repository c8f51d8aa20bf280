// `npm run eval:workflows`: measures `protect` on published workflows.
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { prepareCheckout, runScript } = require('../../scripts/setup/checkout');
const { ROOT } = require('../../scripts/setup/command');
const { packPackage } = require('../../scripts/setup/package');

const PARTS = ['coverage', 'imports', 'runs'];
const USAGE = `Usage: npm run eval:workflows -- [FILE] [--only PART] [--scene TEXT] [--no-build]

FILE        Workflows in JSON Lines, gzipped or not (default: ../shared/data/workflows.jsonl.gz)
--only      One of ${PARTS.join(', ')}. The last two start an n8n.
--scene     Of the runs, only the workflows whose name holds this text
--no-build  Use dist/ as it is`;

runScript(async () => {
	const { values, positionals } = parseArgs({
		allowPositionals: true,
		options: {
			only: { type: 'string' },
			scene: { type: 'string', default: '' },
			'no-build': { type: 'boolean' },
			help: { type: 'boolean', short: 'h' },
		},
	});
	if (values.help) return show([USAGE]);
	const parts = PARTS.filter((part) => part === (values.only ?? part));
	if (parts.length === 0) throw new Error(`There is no part ${values.only}.\n\n${USAGE}`);
	// npm runs a script in the package's root, wherever it was typed.
	const file = positionals[0]
		? path.resolve(process.env.INIT_CWD ?? '.', positionals[0])
		: path.resolve(ROOT, '../shared/data/workflows.jsonl.gz');
	if (!fs.existsSync(file))
		throw new Error(`There is no ${file}. It is not part of the package.\n\n${USAGE}`);
	if (!values['no-build']) {
		await prepareCheckout();
		await packPackage();
	}

	const workflows = await require('./workflows').readWorkflows(file);
	for (const part of parts) await show(await require(`./${part}`).report(workflows, values));
	return 0;
});

/** Waits until the lines are written, because the process exits right after. */
function show(lines) {
	return new Promise((resolve) =>
		process.stdout.write(`${lines.join('\n')}\n\n`, () => resolve(0)),
	);
}
