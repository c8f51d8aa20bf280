import { checkItem } from '../../src/engine/check';
import { loadPolicy } from '../../src/engine/load-policy';
import { protect } from '../../src/library';
import { agentGates, jsonLines, scratchFolder } from '../cli/run-cli';
import { calls, expectConformance, policy } from './cases';

const folder = scratchFolder();

test('core decides the table', async () => {
	const loaded = await loadPolicy(policy);

	expectConformance(
		(await Promise.all(calls.map((call) => checkItem('tool-call', call, loaded)))).flat(),
	);
});

test('the command decides the table', async () => {
	const argv = ['check', 'tool-call', '--json', '--policy', folder.write('policy.json', policy)];

	const { stdout } = await agentGates(argv, { stdin: JSON.stringify(calls) });

	expectConformance(jsonLines(stdout));
});

test('the library decides the table', async () => {
	const decisions = [];
	for (const { name, args } of calls) {
		const tool = await protect(() => ({ verdict: 'allow', reasons: [] }), { name, policy });
		decisions.push(await tool(args).catch((violation) => violation.decision));
	}

	expectConformance(decisions);
});
