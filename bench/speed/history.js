// The console's pages and searches on a million records, beside the same on ten thousand.
const { startConsole } = require('../../dist/src/cli/console/server');
const { describeHost } = require('../../dist/src/store/host');
const { openStore } = require('../../dist/src/store/open');
const { byPassword } = require('../../dist/src/web/sign-in');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, report, scratchFolder, sideBySide, timed } = require('./measure');
const { refund } = require('./work');

const DAY = 86_400_000;
const NOW = Date.now();
const PER_EXECUTION = 20;
const LOGIN = { name: 'admin', password: crypto.randomUUID() };
const consoles = new Map();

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
	const host = describeHost({ ownUrls: [] });
	const site = { store, signIn: byPassword([LOGIN]), base: '/', host, warn: console.warn };
	consoles.set(store, await startConsole(0, site));
	return store;
}

const search = (filter, count) => async (store) => {
	const found = await store.history.search(filter, { limit: 50 });
	demand(found.length === count, `${count} records for ${JSON.stringify(filter)}`);
};

const page = (path, text) => async (store) => {
	const response = await fetch(`${consoles.get(store).url}${path}`, {
		headers: { authorization: `Basic ${btoa(`${LOGIN.name}:${LOGIN.password}`)}` },
	});
	demand(response.ok && (await response.text()).includes(text), `"${text}" on /${path}`);
};

const QUERIES = {
	'The newest records': search({}, 50),
	'Blocked, in one workflow': search({ verdict: 'block', workflowId: 'w2' }, 50),
	'A tool that was used once': search({ tool: 'close_account' }, 1),
	'Two filters that no record fits': search({ verdict: 'allow', code: 'rule.failed' }, 0),
	'An order number': search({ text: 'A100007' }, 1),
	"A call's story": search({ callId: 'call-7' }, 1),
	'Four weeks ago': search({ until: NOW - 28 * DAY }, 50),
	'Overview of a day': page('', 'Workflow 2'),
	'Overview of a month': page('?period=30d', 'Workflow 2'),
	Waiting: page('waiting', 'Waiting'),
	Decisions: page('decisions', 'refund'),
	"A call's page": page('decisions?call=call-7', 'A100007'),
	Rules: page('rules?period=30d', 'large'),
	Pause: page('pause', 'Pause'),
	Metrics: page('metrics', '# TYPE'),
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
	for (const { server } of consoles.values()) server.close();
	return 0;
});
