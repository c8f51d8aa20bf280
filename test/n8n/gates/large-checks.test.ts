import { gate, noOp, sharedN8n, workflow } from '../../support';

test('a large query is checked on another thread, and each item has its own budget', async () => {
	const guards = [{ kind: 'sql', argument: 'query', allow: ['insert'] }, { kind: 'personal-data' }];
	const policyJson = JSON.stringify({ version: 1, tools: [{ name: 'sql', guards }] });
	const nodes = {
		Gate: gate('enforceToolCall', { policySource: 'json', policyJson }),
		Effect: noOp(),
	};
	const flow = await (await sharedN8n()).publish(workflow(nodes, ['Items > Gate > Effect']));
	const insert = `INSERT INTO t (a, b) VALUES ${"(1, 'Ada Lovelace'), ".repeat(10_000)}(1, 'a')`;
	const queries = [
		`SELECT 1${',1'.repeat(400_000)}`,
		insert,
		`${insert}; DROP TABLE t`,
		"INSERT INTO t (a) VALUES ('SSN 536-90-4399')",
	];

	const execution = await flow.run(queries.map((query) => ({ name: 'sql', args: { query } })));

	expect(execution.json('Effect')).toHaveLength(1);
	expect(execution.json('Gate', 2).map(({ gate }) => gate.reasons[0].code)).toEqual([
		'work.exceeded',
		'sql.write',
		'personal-data.found',
	]);
});
