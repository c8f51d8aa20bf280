import { loadSqlReader } from '../../../../src/core/guards/sql/facts';
import { codesOf, guarded } from '../guarded';
import { DIALECTS } from './support';

describe('a sql guard in a policy', () => {
	it('reads PostgreSQL and permits only reading by default', async () => {
		const { codes } = await guarded({ kind: 'sql' });
		expect(codes('SELECT a::text FROM t')).toEqual([]);
		expect(codes('DELETE FROM t WHERE a = 1')).toEqual(['sql.write']);
	});

	it('takes its keys as people type them', async () => {
		const guard = {
			kind: 'sql',
			dialect: 'MySQL',
			allow: ['DELETE'],
			tables: [' `Shop` . Orders '],
		};
		expect(await codesOf(guard, 'DELETE FROM shop.orders WHERE id = 1')).toEqual([]);
	});

	it.each([
		['tables', 'users, orders'],
		['tables', 'log_*'],
		['tables', '"users'],
		['tables', 'sales.'],
		['denyColumns', 'users.*'],
		['functions', 'order_total()'],
	])('refuses a %s entry that could never match: %s', async (key, entry) => {
		await expect(guarded({ kind: 'sql', [key]: [entry] })).rejects.toThrow(/Write one name/);
	});

	it('can send a write to review, but never a read of the store or of a file', async () => {
		const { decision } = await guarded({ kind: 'sql', onFail: 'review' });
		expect(decision('DELETE FROM t WHERE a = 1').verdict).toBe('review');
		expect(decision('TABLE agent_gates_records').verdict).toBe('block');
		expect(decision("SELECT pg_read_file('key.pem')").verdict).toBe('block');
	});
});

it.each(DIALECTS)('the %s reader gives the facts of a query without a rule', async (dialect) => {
	const read = await loadSqlReader(dialect);
	expect(read('UPDATE sales.orders SET a = (SELECT max(a) FROM users)')).toMatchObject({
		operations: [{ kind: 'update', everyRow: true }, { kind: 'read' }],
		tables: [{ name: ['sales', 'orders'] }, { name: ['users'] }],
		functions: [['max']],
	});
});
