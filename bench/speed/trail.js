// The commands on a trail of 100,000 and of a million records.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { Writable } = require('node:stream');
const { runCli } = require('../../dist/src/cli/run');
const { checkItem } = require('../../dist/src/engine/check');
const { loadPolicy } = require('../../dist/src/engine/load-policy');
const { decisionRecord } = require('../../dist/src/core/record');
const { openStore } = require('../../dist/src/store/open');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, report, scratchFolder, sideBySide, timed } = require('./measure');
const { refund, rulesFor } = require('./work');

const POLICY = { version: 1, tools: [rulesFor('refund')] };
const PER_EXECUTION = 100;

/** A store with `size` records, and a file of as many items. */
async function trailOf(size) {
	const folder = scratchFolder();
	const [store, policy] = [await openStore({ folder }), await loadPolicy(POLICY)];
	const items = path.join(folder, 'items.jsonl');
	const record = async (index) => {
		const origin = {
			time: new Date().toISOString(),
			executionId: `${Math.floor(index / PER_EXECUTION)}`,
		};
		const [decision] = await checkItem('tool-call', refund(index), policy);
		return decisionRecord({ ...origin, gate: 'enforceToolCall' }, { callId: `${index}` }, decision);
	};
	for (let first = 0; first < size; first += 10_000) {
		const indexes = Array.from({ length: 10_000 }, (_, offset) => first + offset);
		await store.commit({ records: await Promise.all(indexes.map(record)) });
		fs.appendFileSync(items, indexes.map((index) => `${JSON.stringify(refund(index))}\n`).join(''));
	}
	return { folder, items, append: async () => store.commit({ records: [await record(size++)] }) };
}

/** In this process, since the start of a new one would hide any growth. */
async function quickCommand(...argv) {
	const nowhere = () => new Writable({ write: (_chunk, _encoding, done) => done() });
	demand(
		(await runCli(argv, { stdout: nowhere(), stderr: nowhere(), env: {} })) === 0,
		`${argv[0]} to succeed`,
	);
}

async function longCommand(argv, expectedStatus) {
	const args = [
		'--require',
		require.resolve('./peak-memory'),
		require.resolve('../../dist/src/cli/main'),
		...argv,
	];
	let result;
	const ms = await timed(
		() => (result = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] })),
	);
	demand(result.status === expectedStatus, `${argv[0]} to finish, but: ${result.stderr}`);
	return { seconds: ms / 1000, mb: Number(`${result.stderr}`.split('\n').at(-1)) / 1024 };
}

runScript(async () => {
	const [small, large] = [await trailOf(100_000), await trailOf(1_000_000)];
	const quick = {
		'An append': (trail) => trail.append(),
		status: ({ folder }) => quickCommand('status', '--all', '--store', folder),
		'A page of logs': ({ folder }) => quickCommand('logs', '--store', folder),
	};
	for (const [name, work] of Object.entries(quick)) {
		const on = (trail) => () => timed(() => work(trail));
		const ms = await sideBySide({ small: on(small), large: on(large) }, 101);
		report(`${name}, on a million records`, ms.large, 'ms');
		report('  against 100,000', ms.large / ms.small, 'x', { atMost: 1.25 });
	}

	const policy = path.join(small.folder, 'policy.json');
	fs.writeFileSync(policy, JSON.stringify(POLICY));
	const long = {
		check: ({ items }) =>
			longCommand(['check', 'tool-call', '--json', '--policy', policy, items], 1),
		verify: ({ folder }) => longCommand(['verify', '--store', folder], 0),
		export: ({ folder }) => longCommand(['export', '--store', folder], 0),
	};
	for (const [name, run] of Object.entries(long)) {
		const [usual, tenfold] = [await run(small), await run(large)];
		report(`${name}, on a million`, tenfold.seconds, 's');
		report('  against 100,000', tenfold.seconds / usual.seconds, 'x', { atMost: 12 });
		report('  peak memory', tenfold.mb, 'MB', { atMost: 200 });
	}
	return 0;
});
