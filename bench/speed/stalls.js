// How long the worst items hold the event loop, from loading the policy to the record, and how
// much memory stays. Each has a process of its own, so that it also pays for loading its parser.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { MB, demand, report } = require('./measure');

const INPUTS = { ...require('./stall-inputs'), ...require('./stall-evidence') };

/** V8 keeps freed pages, such as those of a thread that has ended, for about 8 seconds. */
const SETTLE_MS = 12_000;

/** Starts a watch. Processor time leaves out the moments in which other programs had the core. */
function watchHolds() {
	const now = () => {
		const { user, system } = process.threadCpuUsage();
		return (user + system) / 1000;
	};
	let [last, longest] = [now(), 0];
	const look = () => {
		longest = Math.max(longest, now() - last);
		last = now();
	};
	const timer = setInterval(look, 1);
	return () => {
		clearInterval(timer);
		look();
		return longest;
	};
}

async function memoryAfter(milliseconds) {
	global.gc();
	await sleep(milliseconds);
	global.gc();
	await sleep(100);
	return process.memoryUsage.rss() / MB;
}

async function measure(name) {
	const { decisionRecord } = require('../../dist/src/core/record');
	const { checkItem } = require('../../dist/src/engine/check');
	const { loadPolicy } = require('../../dist/src/engine/load-policy');
	const { describeHost } = require('../../dist/src/store/host');
	const { gate, rules, item, reason } = INPUTS[name]();
	const before = await memoryAfter(0);

	const [stop, start] = [watchHolds(), performance.now()];
	const policy = await loadPolicy({ version: 1, ...rules });
	const decisions = await checkItem(gate, item, policy, { host: describeHost() });
	// `checkItem` keeps nothing, while a gate also redacts each decision for its record.
	for (const decision of decisions) JSON.stringify(decisionRecord({}, {}, decision));
	const [hold, seconds] = [stop(), (performance.now() - start) / 1000];

	const codes = new Set(decisions.map(({ reasons }) => reasons[0]?.code));
	demand(codes.size === 1 && codes.has(reason), `${reason ?? 'allow'}, not ${[...codes]}`);
	process.disconnect();
	const kept = (await memoryAfter(SETTLE_MS)) - before;
	console.log(`  ${name}: ${reason ?? 'allowed'} in ${seconds.toFixed(1)} s`);
	report('  longest hold', hold, 'ms', { atMost: 100 });
	report('  memory afterwards', kept, 'MB', { atMost: 64 });
}

/** The next one starts while the last one only waits. */
async function measureAll() {
	for (const name of Object.keys(INPUTS)) {
		const child = fork(__filename, [name]);
		child.on('exit', (status) => (process.exitCode ||= status));
		await once(child, 'disconnect');
	}
}

void (process.send ? measure(process.argv[2]) : measureAll());
