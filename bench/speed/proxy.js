// One recorded call through the MCP proxy, beside a proxy that checks nothing and a synced commit.
const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { openStore } = require('../../dist/src/store/open');
const { runScript } = require('../../scripts/setup/checkout');
const { demand, inTurn, median, report, scratchFolder, sideBySide, timed } = require('./measure');
const { refund, rulesFor } = require('./work');

const SERVER = [process.execPath, require.resolve('../../test/cli/proxy/server')];
const CALLS = Array.from({ length: 300 }, (_, index) => refund(index * 10).arguments);

async function connect(...args) {
	const client = new Client({ name: 'bench', version: '1' });
	await client.connect(
		new StdioClientTransport({ command: process.execPath, args: [...args, ...SERVER] }),
	);
	return client;
}

const eachTime = (work, before) => async () =>
	median(await inTurn(CALLS, async (args) => (await before?.(), await timed(() => work(args)))));

/** A model thinks between two calls, so each starts on an idle proxy. */
const think = () => sleep(5);

runScript(async () => {
	const folder = scratchFolder();
	const policy = path.join(folder, 'policy.json');
	fs.writeFileSync(policy, JSON.stringify({ version: 1, tools: [rulesFor('refund')] }));
	const main = require.resolve('../../dist/src/cli/main');
	const ours = await connect(
		'--no-warnings',
		main,
		'proxy',
		'--policy',
		policy,
		'--store',
		path.join(folder, 'a'),
		'--',
	);
	const plain = await connect(require.resolve('./pass-through'));
	const store = await openStore({ folder: path.join(folder, 'b') });

	const through = (client) => async (args) => {
		const { isError } = await client.callTool({ name: 'refund', arguments: args });
		demand(!isError, 'an allowed call');
	};
	const commit = (args) => {
		const record = {
			version: 1,
			id: crypto.randomUUID(),
			time: new Date().toISOString(),
			kind: 'decision',
		};
		return store.commit({
			records: [{ ...record, call: { name: 'refund', args }, verdict: 'allow' }],
		});
	};
	const race = (before) =>
		sideBySide(
			{
				ours: eachTime(through(ours), before),
				plain: eachTime(through(plain), before),
				commit: eachTime(commit, before),
			},
			5,
		);
	const [time, rushed] = [await race(think), await race()];
	await Promise.all([ours.close(), plain.close()]);

	report('A call through the proxy, recorded', time.ours, 'ms');
	report('Through a proxy that checks nothing', time.plain, 'ms');
	report('One signed and synced commit', time.commit, 'ms');
	report('Beyond that commit, longer by', (time.ours - time.commit) / time.plain, 'x', {
		atMost: 1.5,
	});
	// Each call then also waits for the commit of the outcome before it.
	report('A call that follows another at once', rushed.ours, 'ms');
	report('Through a proxy that checks nothing', rushed.plain, 'ms');
	report('One signed and synced commit', rushed.commit, 'ms');
	return 0;
});
