import { outcomeOf } from '../../src/core/evidence/outcome';
import { loadPolicy } from '../../src/engine/load-policy';
import { action } from './nodes';

const query = (text) => ({ operation: 'executeQuery', query: text });
const append = { operation: 'append' };

it.each([
	[
		'postgres@2.6',
		query('UPDATE t SET a = 1 WHERE id = 2 RETURNING *'),
		[{ success: true }],
		'unchanged',
	],
	['postgres@2.6', query('UPDATE t SET a = 1 WHERE id = 2 RETURNING *'), [{ id: 2 }], undefined],
	['postgres@2.6', query('INSERT INTO t VALUES (1)'), [{ success: true }], undefined],
	[
		'mySql@2.5',
		query('UPDATE t SET a = 1 WHERE id = 2'),
		[{ sql: '…', data: { affectedRows: 0 } }],
		'unchanged',
	],
	[
		'microsoftSql@1.1',
		query('DELETE FROM t WHERE id = 2'),
		[{ message: 'Query 1', rowsAffected: 0 }],
		'unchanged',
	],
	[
		'googleSheets@4.5',
		append,
		[{ Job: 'backup', Error: 'disk full', Status: 'failed' }],
		undefined,
	],
	['googleSheets@4.5', append, [{ error: 'The caller has no permission' }], 'error'],
	['googleSheets@4.5', { operation: 'update' }, [], 'empty'],
	['slack@2.2', {}, [{ ok: false, warning: 'not_in_channel' }], 'error'],
	['slack@2.2', {}, [{ ok: true, message: { text: 'Error: disk full' } }], undefined],
	['emailSend@2.1', {}, [{ accepted: [], rejected: ['a@x.test'], messageId: '1' }], 'error'],
	['emailSend@2.1', {}, [{ accepted: ['a@x.test'], rejected: [], messageId: '1' }], undefined],
])('%s with %j, returning %j, has the failure %s', async (type, parameters, result, failure) => {
	const run = { tool: 'Step', args: {}, result, action: await action(type, parameters) };
	expect(outcomeOf(run, await loadPolicy({ version: 1 })).failure).toBe(failure);
});
