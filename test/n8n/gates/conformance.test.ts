import { calls, expectConformance, policy } from '../../conformance/cases';
import { gateWith, sharedN8n, workflow } from '../../support';
import { ALLOWED, AUDIT } from './refunds';

async function run(rules, items) {
	const n8n = await sharedN8n();
	const Gate = gateWith('enforceToolCall', rules);
	return await (await n8n.publish(workflow({ Gate }, ['Items > Gate']))).run(items);
}

test('Enforce Tool Call decides the table', async () => {
	expectConformance((await run(policy, calls)).json('Gate', AUDIT));
});

test('in log-only mode every item passes, and says what it would have been', async () => {
	const passed = (await run({ ...policy, mode: 'log-only' }, calls)).json('Gate', ALLOWED);

	expectConformance(passed.map(({ gate }) => ({ ...gate, verdict: gate.wouldBe })));
	expect(passed.filter(({ gate }) => gate.enforced || !gate.call)).toEqual([]);
});

test("a permitted tool cannot reach this n8n's own folder, address or store", async () => {
	const { url, userFolder } = await sharedN8n();
	const key = `${userFolder}/.n8n/agent-gates`;
	const guards = [
		{ kind: 'path', roots: ['/'] },
		{ kind: 'shell' },
		{ kind: 'url', schemes: ['http'], allowPrivate: true },
		{ kind: 'sql' },
	];
	const tools = guards.map((guard) => ({
		name: guard.kind,
		guards: [{ ...guard, argument: 'v' }],
	}));
	const values = [
		['path', `${userFolder}/notes.txt`, key],
		['shell', `ls ${userFolder}/notes`, `ls ${key}`],
		['url', 'http://127.0.0.1:9/', `${url.replace('127.0.0.1', 'localhost')}/rest/workflows`],
		['sql', 'SELECT * FROM agents', 'SELECT * FROM agent_gates_batches'],
	];
	const items = values.flatMap(([name, ...pair]) => pair.map((v) => ({ name, args: { v } })));

	const records = (await run({ version: 1, tools }, items)).json('Gate', AUDIT);

	expect(records.map(({ verdict }) => verdict)).toEqual(values.flatMap(() => ['allow', 'block']));
});
