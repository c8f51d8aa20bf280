import { outcomeOf } from '../../../src/core/evidence/outcome';
import { loadPolicy } from '../../../src/engine/load-policy';
import { action } from '../../catalogue/nodes';
import { node, sharedN8n, startPostgres, workflow } from '../../support';
import { codesOf, enforce, run } from '../next-node/support';

const query = (text, options = {}) => ({ operation: 'executeQuery', query: text, options });
const STEPS = {
	Split: query('SELECT $1::text AS note, $2::text AS amount', {
		queryReplacement: '={{ note }},{{ amount }}',
	}),
	Listed: query('SELECT $1::text AS note, $2::text AS amount', { queryReplacement: '={{ both }}' }),
	Expanded: query("SELECT '{{ dollars }}' AS note"),
	Commented: query('{{ sql }}'),
	NoRows: query('UPDATE notes SET amount = 1 WHERE amount = 2 RETURNING *'),
};
const VALUES = {
	note: 'late,5000',
	amount: '5',
	both: ['late,5000', '5'],
	dollars: 'a$$b',
	sql: 'SELECT 1 AS n -- one',
};

let postgres, credentials, execution;
beforeAll(async () => {
	const n8n = await sharedN8n();
	postgres = await startPostgres();
	await postgres.query('CREATE TABLE notes (amount int)');
	credentials = await n8n.createCredential('postgres', postgres.credential);
	const nodes = Object.entries(STEPS).map(([name, parameters]) => {
		const fromItem = JSON.parse(JSON.stringify(parameters).replaceAll('{{ ', '{{ $json.'));
		return [name, node('postgres', 2.6, fromItem, { credentials })];
	});
	const wires = Object.keys(STEPS).map((name) => `Items > ${name}`);
	const flow = await n8n.publish(workflow(Object.fromEntries(nodes), wires));
	execution = await flow.run([VALUES, VALUES]);
});
afterAll(() => postgres.stop());

const doubtsOf = async (step) =>
	(await action('postgres@2.6', STEPS[step], VALUES)).doubts.map(({ code }) => code);

it.each([
	['Split', { note: 'late', amount: '5000' }, ['action.split-value']],
	['Listed', { note: 'late,5000', amount: '5' }, []],
	['Expanded', { note: 'a$b' }, ['sql.rewritten']],
])('has a doubt just where the server gets other values: %s', async (step, received, doubts) => {
	expect(execution.json(step, 0)[0]).toEqual(received);
	expect(await doubtsOf(step)).toEqual(doubts);
});

it("doubts a comment that swallows the next item's query", async () => {
	expect(execution.json('Commented', 0)).toHaveLength(1);
	expect(await doubtsOf('Commented')).toEqual(['action.joined-queries']);
});

it('tells from what the node returns that an UPDATE changed no row', async () => {
	const result = execution.json('NoRows', 0);
	const update = {
		tool: 'NoRows',
		args: {},
		result,
		action: await action('postgres@2.6', STEPS.NoRows),
	};
	expect(outcomeOf(update, await loadPolicy({ version: 1 })).failure).toBe('unchanged');
});

it('a query that is listed as a read, and has no guard, deletes nothing', async () => {
	await postgres.query("CREATE TABLE users (name text); INSERT INTO users VALUES ('Ada'), ('Bo')");
	const lookup = query("SELECT * FROM users WHERE name = '{{ $json.name }}'");
	const nodes = {
		Gate: enforce({ tools: [{ name: 'Lookup', effect: 'read' }] }),
		Lookup: node('postgres', 2.6, lookup, { credentials }),
	};
	const names = ["x'; DELETE FROM users WHERE name = 'Bo", 'Bo'];

	const gated = await run(
		nodes,
		['Items > Gate > Lookup'],
		names.map((name) => ({ name })),
	);

	expect(gated.json('Gate', 2).flatMap(codesOf)).toContain('tool.not-a-read');
	expect(gated.json('Lookup', 0)).toEqual([{ name: 'Bo' }]);
});
