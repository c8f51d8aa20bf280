import { replay } from '../../src/cli/replay/decide';
import { readTranscript } from '../../src/core/evidence/transcript';
import { UNKNOWN_HOST } from '../../src/core/guards/kind';
import { loadPolicy } from '../../src/engine/load-policy';
import { protectAll } from '../../src/library';
import { agentGates, jsonLines, scratchFolder } from '../cli/run-cli';
import { expectConformance, resultOf, SUITES } from './cases';

const folder = scratchFolder();

describe.each(SUITES)('$title', ({ policy, runs, messages, cases }) => {
	test('check all decides the table', async () => {
		const own = cases.filter(({ needs }) => needs !== 'ledger');
		const items = own.map(({ call }) => ({ output: call, messages }));
		const argv = ['check', 'all', '--json', '--policy', folder.write('policy.json', policy)];

		const { stdout } = await agentGates(argv, { stdin: JSON.stringify(items) });

		expectConformance(own, jsonLines(stdout));
	});

	test('replay decides the table', async () => {
		const own = cases.filter(({ needs }) => !needs);
		const [loaded, recorded] = [await loadPolicy(policy), readTranscript({ messages })];
		const replayed = own.map(({ call }) => {
			const run = { tool: call.name, args: call.args, result: null };
			const transcript = { runs: [...recorded.runs, run], userTexts: [] };
			const past = { call, conversation: '1', transcript, position: runs.length };
			return replay(past, loaded, UNKNOWN_HOST);
		});

		expectConformance(own, await Promise.all(replayed));
	});

	test.each([
		['in memory', {}],
		['on a store', { store: { folder: `${folder.path}/store` } }],
	])('the library decides the table %s', async (_, options) => {
		const calls = [...runs, ...cases.map(({ call }) => call)];
		const decisions = [];
		const tools = await protectAll(
			Object.fromEntries(calls.map(({ name }) => [name, (args) => resultOf(name, args)])),
			{ policy, ...options, onRecord: (one) => one.kind === 'decision' && decisions.push(one) },
		);

		for (const { name, args } of calls) await tools[name](args).catch(() => undefined);

		expectConformance(cases, decisions.slice(runs.length));
	});
});
