import { expectConformance, resultOf, SUITES } from '../../conformance/cases';
import { agent, aiNode, gateWith, noOp, sharedN8n, workflow } from '../../support';
import { TRAIL, turn, useLoop, VERSIONS } from '../protect-tools/loop';
import { ALLOWED, AUDIT } from './refunds';

const loop = useLoop();

/** Version 1 of Enforce Tool Call cannot be told to read runs from the item. */
const needsNoRunsInRules = ({ call }) => call.name !== 'rebate';

async function run(rules, items) {
	const n8n = await sharedN8n();
	const Gate = gateWith('enforceToolCall', rules);
	return await (await n8n.publish(workflow({ Gate }, ['Items > Gate']))).run(items);
}

/** The last word on each item, of the gates that it passes one after another. */
async function decideInARow(types, policy, items, typeVersion) {
	if (items.length === 0) return [];
	const parameters = typeVersion === 2 ? { proposalSource: 'auto', evidenceSource: 'field' } : {};
	const gates = Object.fromEntries(
		types.map((type) => [type, gateWith(type, policy, parameters, { typeVersion })]),
	);
	const flow = await loop.n8n.publish(
		workflow({ ...gates, Held: noOp() }, [
			`Items > ${types.join(' > ')}`,
			'enforceToolCall:1 > Held',
		]),
	);
	const execution = await flow.run(items);
	return types.flatMap((type) => [0, 1, 2].flatMap((output) => execution.json(type, output)));
}

describe.each(SUITES)('$title', ({ policy, runs, messages, cases }) => {
	test.each([1, 2])('the gates of version %s decide the table in a row', async (version) => {
		const own = version === 1 ? cases.filter(needsNoRunsInRules) : cases;
		const items = own.map(({ call }, row) => ({ row, output: call, messages }));
		const isArgued = ({ output }) =>
			policy.tools.some(({ name, risk }) => name === output.name && risk);
		const checks = ['evidenceGate', 'enforceToolCall'];

		const decided = [
			...(await decideInARow(
				['requireCounterPosition', ...checks],
				policy,
				items.filter(isArgued),
				version,
			)),
			...(await decideInARow(
				checks,
				policy,
				items.filter((item) => !isArgued(item)),
				version,
			)),
		];

		expectConformance(
			own,
			items.map(({ row }) => decided.findLast((item) => item.row === row).gate),
		);
	});

	test.each(VERSIONS)('Protect Tools decides the table under AI Agent %s', async (version) => {
		const calls = [...runs, ...cases.map(({ call }) => call)];
		const keys = calls
			.flatMap(({ args }) => Object.keys(args))
			.filter((key) => key !== 'counter_position');
		const inputSchema = JSON.stringify({
			type: 'object',
			properties: Object.fromEntries(keys.map((key) => [key, {}])),
		});
		const tool = (name) => {
			const jsCode = `return JSON.stringify((${resultOf})('${name}', query));`;
			return aiNode('toolCode', 1.3, {
				description: name,
				jsCode,
				specifyInputSchema: true,
				schemaType: 'manual',
				inputSchema,
			});
		};
		const flow = await loop.publish(version, policy, {
			tools: Object.fromEntries(calls.map(({ name }) => [name, tool(name)])),
			parameters: { options: { maxAttempts: calls.length } },
			wires: TRAIL.wires,
			nodes: { ...TRAIL.nodes, Agent: agent({ maxIterations: calls.length + 1 }, version) },
		});

		const execution = await loop.run(
			flow,
			calls.map((call) => turn(call)),
		);

		const decisions = execution.json('Trail', 2).filter(({ kind }) => kind === 'decision');
		expectConformance(cases, decisions.slice(runs.length));
	});
});

test('in log-only mode every item passes, and says what it would have been', async () => {
	const [{ policy, cases }] = SUITES;
	const own = cases
		.filter(needsNoRunsInRules)
		.filter(
			({ call, expected, needs }) =>
				!call.args.counter_position && !needs && !expected.startsWith('abstain'),
		);

	const passed = (
		await run(
			{ ...policy, mode: 'log-only' },
			own.map(({ call }) => call),
		)
	).json('Gate', ALLOWED);

	expectConformance(
		own,
		passed.map(({ gate }) => ({ ...gate, verdict: gate.wouldBe })),
	);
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
