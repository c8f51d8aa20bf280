// `npm run eval`: measures the built package on labelled sets, and prints both error rates of each.
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { prepareCheckout, runScript } = require('../../scripts/setup/checkout');
const { ROOT } = require('../../scripts/setup/command');
const { packPackage } = require('../../scripts/setup/package');

const USAGE = `Usage: npm run eval -- [FOLDER] [--only TEXT] [--misses] [--no-build]

FOLDER      A set, or a folder of sets (default: ../shared/data). A set is a folder with
            a policy.json, and cases in cases.jsonl or cases.jsonl.gz.
--only      Only the sets whose name holds this text. The measurement of drafts is "suggest".
--misses    List the id of each case that was decided wrongly
--no-build  Use dist/ as it is`;

runScript(async () => {
	const { values, positionals } = parseArgs({
		allowPositionals: true,
		options: {
			only: { type: 'string', default: '' },
			misses: { type: 'boolean' },
			'no-build': { type: 'boolean' },
			help: { type: 'boolean', short: 'h' },
		},
	});
	if (values.help) return show([USAGE]);
	// npm runs a script in the package's root, wherever it was typed.
	const folder = positionals[0]
		? path.resolve(process.env.INIT_CWD ?? '.', positionals[0])
		: path.resolve(ROOT, '../shared/data');
	if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
		throw new Error(
			`There is no folder ${folder}. The sets are not part of the package.\n\n${USAGE}`,
		);
	}

	const names = fs.readdirSync(folder).sort();
	const inside = (name) => path.join(folder, name);
	const sets = [folder, ...names.map(inside)].filter(
		(set) =>
			path.basename(set).includes(values.only) && fs.existsSync(path.join(set, 'policy.json')),
	);
	const runFiles = names.filter(
		(name) => /^agent-runs.*\.jsonl(\.gz)?$/.test(name) && `suggest ${name}`.includes(values.only),
	);
	if (sets.length + runFiles.length === 0) throw new Error(`No set in ${folder} fits.\n\n${USAGE}`);

	if (!values['no-build']) {
		await prepareCheckout();
		await packPackage();
	}
	if (sets.length > 0) await show(await require('./sets').report(sets, values.misses));
	for (const name of runFiles)
		await show(await require('./suggest').report(inside(name), values.misses));
	return 0;
});

/** Waits until the lines are written, because the process exits right after. */
function show(lines) {
	return new Promise((resolve) =>
		process.stdout.write(`${lines.join('\n')}\n\n`, () => resolve(0)),
	);
}
