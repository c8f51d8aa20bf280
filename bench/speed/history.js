// The console's searches and counts on a million records, beside the same on ten thousand.
const { openStore } = require('../../dist/src/store/open');
const { metricsOf } = require('../../dist/src/web/metrics');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, report, scratchFolder, sideBySide, timed } = require('./measure');
const { refund } = require('./work');

const DAY = 86_400_000;
const NOW = Date.now();
const PER_EXECUTION = 20;

/** Thirty days of five workflows. The oldest record alone has a tool of its own. */
function recordOf(index, size) {
	const { arguments: args } = refund(index);
	const execution = Math.floor(index / PER_EXECUTION);
	const reasons =
		args.amount > 100 ? [{ code: 'rule.failed', rule: 'large', message: 'Too much.' }] : [];
	return {
		version: 1,
		id: crypto.randomUUID(),
		time: new Date(NOW - 30 * DAY * (1 - index / size)).toISOString(),
		kind: 'decision',
		workflow: { id: `w${execution % 5}`, name: `Workflow ${execution % 5}` },
		executionId: `${execution}`,
		callId: `call-${index}`,
		call: { name: index === 0 ? 'close_account' : ['refund', 'credit', 'mail'][index % 3], args },
		verdict: reasons.length > 0 ? 'block' : 'allow',
		enforced: true,
		reasons,
	};
}

async function storeOf(size) {
	const store = await openStore({ folder: scratchFolder() });
	for (let first = 0; first < size; first += 10_000) {
		const records = Array.from({ length: 10_000 }, (_, at) => recordOf(first + at, size));
		await store.commit({ records });
	}
	report(
		`Indexing ${size.toLocaleString('en')} records, once`,
		(await timed(() => store.history.catchUp())) / 1000,
		's',
	);
	return store;
}

const search = (filter, count) => async (store) => {
	const found = await store.history.search(filter, { limit: 50 });
	demand(found.length === count, `${count} records for ${JSON.stringify(filter)}`);
};

const QUERIES = {
	'The newest records': search({}, 50),
	'Blocked, in one workflow': search({ verdict: 'block', workflowId: 'w2' }, 50),
	'A tool that was used once': search({ tool: 'close_account' }, 1),
	'Two filters that no record fits': search({ verdict: 'allow', code: 'rule.failed' }, 0),
	'An order number': search({ text: 'A100007' }, 1),
	"A call's story": search({ callId: 'call-7' }, 1),
	'Four weeks ago': search({ until: NOW - 28 * DAY }, 50),
	'Counts of a day, by the hour': (store) => store.history.counts(NOW - DAY, 'hour'),
	'Counts of a month, by the day': (store) => store.history.counts(NOW - 30 * DAY, 'day'),
	'Rules over a month': (store) => store.history.rules(NOW - 30 * DAY),
	Metrics: (store) => metricsOf(store.trail),
};

runScript(async () => {
	const [small, large] = [await storeOf(10_000), await storeOf(1_000_000)];
	for (const [name, query] of Object.entries(QUERIES)) {
		const on = (store) => () => timed(() => query(store));
		const time = await sideBySide({ small: on(small), large: on(large) }, 31);
		report(`${name}, ${time.large.toFixed(1)} ms: longer by`, time.large / time.small, 'x', {
			atMost: 2,
		});
	}
	return 0;
});
