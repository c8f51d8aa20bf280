// `npm run eval`: measures the built package on labelled sets, and prints both error rates of each.
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { prepareCheckout, runScript } = require('../../scripts/setup/checkout');
const { ROOT } = require('../../scripts/setup/command');
const { packPackage } = require('../../scripts/setup/package');

const USAGE = `Usage: npm run eval -- [PATH...] [--only TEXT] [--misses] [--no-build]

PATH        A set, or a folder of sets (default: bench/eval/sets, and ../shared/data and
            ../shared/faults if they exist). A set is a folder with a policy.json and cases in
            JSON Lines, or a file of cases that each have a policy.
--only      Only the sets whose name holds this text. The measurement of drafts is "suggest",
            and that of published workflows is "catalogue" or "expressions".
--misses    List the id of each case that was decided wrongly, except the held-out ones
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
	const places =
		positionals.length > 0
			? positionals.map((place) => path.resolve(process.env.INIT_CWD ?? '.', place))
			: ['../shared/data', '../shared/faults', 'bench/eval/sets']
					.map((place) => path.resolve(ROOT, place))
					.filter((place) => fs.existsSync(place));
	const missing = places.find((place) => !fs.existsSync(place));
	if (missing) {
		throw new Error(`There is no ${missing}.\n\n${USAGE}`);
	}
	if (!values['no-build']) {
		await prepareCheckout();
		await packPackage();
	}

	const { setsAt } = require('./sets');
	const sets = (await Promise.all(places.map((place) => setsAt(place, values.only)))).flat();
	const runFiles = places.flatMap(filesAt).filter((file) => {
		const name = path.basename(file);
		return /^agent-runs.*\.jsonl(\.gz)?$/.test(name) && `suggest ${name}`.includes(values.only);
	});
	const workflowFiles = places.flatMap(filesAt).filter((file) => {
		const name = path.basename(file);
		return (
			/^workflows.*\.jsonl(\.gz)?$/.test(name) &&
			`catalogue expressions ${name}`.includes(values.only)
		);
	});
	if (sets.length + runFiles.length + workflowFiles.length === 0) {
		throw new Error(`No set in ${places.join(' or ')} fits.\n\n${USAGE}`);
	}
	if (sets.length > 0) await show(await require('./rates').report(sets, values.misses));
	for (const file of runFiles) await show(await require('./suggest').report(file, values.misses));
	for (const file of workflowFiles) {
		await show(await require('./catalogue').report(file, values.misses));
		await show(await require('./expressions').report(file, values.misses));
	}
	return 0;
});

function filesAt(place) {
	if (!fs.statSync(place).isDirectory()) return [place];
	return fs
		.readdirSync(place)
		.sort()
		.map((name) => path.join(place, name));
}

/** Waits until the lines are written, because the process exits right after. */
function show(lines) {
	return new Promise((resolve) =>
		process.stdout.write(`${lines.join('\n')}\n\n`, () => resolve(0)),
	);
}
