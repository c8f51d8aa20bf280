import { agentGates, jsonLines, scratchFolder } from './run-cli';

const folder = scratchFolder();
const policyOf = (file, require) =>
	folder.write(file, { version: 1, unlistedTools: 'allow', rules: [{ name: file, require }] });
const clerks = policyOf('clerks.json', "trusted.role == 'manager' || args.amount <= 100");
const mornings = policyOf('mornings.json', 'now.getHours() < 12');
const stdin = JSON.stringify({ name: 'refund', args: { amount: 101 } });
const check = (...args) =>
	agentGates(['check', 'tool-call', '--policy', clerks, ...args], { stdin });
const AT_11 = ['--shared-policy', mornings, '--now', '2030-01-01T11:00:00Z'];
const MANAGER = ['--trusted', '{"role":"manager"}'];

test('check gives rules their trusted values, time and zone, beside a shared policy', async () => {
	expect((await check(...MANAGER, ...AT_11)).status).toBe(0);

	const { stdout } = await check(
		'--trusted',
		'{"role":"clerk"}',
		...AT_11,
		'--time-zone',
		'Europe/Berlin',
	);

	expect(stdout).toContain('rule.failed at amount (clerks.json)');
	expect(stdout).toContain('rule.failed (mornings.json, shared policy)');
});

test.each([
	['--trusted', 'role=clerk'],
	['--time-zone', 'Berlin'],
	['--now', 'noon'],
])('check refuses %s %s', async (flag, value) => {
	expect(await check(flag, value)).toMatchObject({
		status: 2,
		stderr: expect.stringContaining(flag),
	});
});

test('replay judges a transcript’s calls by the runs before them, and leaves out what it cannot know', async () => {
	const step = (tool, toolInput, result) => ({
		action: { tool, toolInput },
		observation: JSON.stringify(result),
	});
	const steps = [
		step('get_order', { id: 1 }, { total: 50 }),
		step('refund', { id: 1, amount: 50 }, { ok: true }),
		step('refund', { id: 1, amount: 101 }, { ok: true }),
	];
	const past = folder.write('past.json', { intermediateSteps: steps });
	const backed = policyOf(
		'backed.json',
		"tool != 'refund' || args.amount <= last('get_order').result.total",
	);

	const replayed = await agentGates(['replay', '--policy', backed, '--json', past]);
	const unknown = await agentGates(['replay', '--policy', clerks, past]);

	expect(jsonLines(replayed.stdout)).toMatchObject([
		{ verdict: 'block', call: { args: { amount: 101 } } },
	]);
	expect(unknown.stdout).toContain('Not replayed: 3 decisions');
});
