import { instanceOf } from '../../../../nodes/shared/review/holder';
import { inspectorFor } from '../../../../nodes/shared/review/inspect';
import { STORED } from '../../../engine/approval/support';
import { approval, DAY, storePlaces } from '../../../store/support';

const places = storePlaces('SQLite');
const contextOf = (data, webhookWaitingBaseUrl = 'here') => ({
	getInstanceId: () => 'one key',
	additionalData: { webhookWaitingBaseUrl, getRunExecutionData: async () => data },
});
const saved = (more = {}, error?) => ({
	resultData: { error },
	executionData: { contextData: {}, nodeExecutionStack: [] },
	...more,
});
const FAILED = saved({}, { name: 'NodeApiError' });
const home = (place?) => ({
	origin: { executionId: '1' },
	instance: instanceOf(contextOf(null, place)),
});
const terms = (deadline = Date.now() + DAY) => ({ deadline, deciders: {} });

test.each([
	['waits', { home: home(), terms: terms() }, saved({ waitTill: new Date() }), 'pending'],
	['is between two nodes', { home: home() }, saved(), 'pending'],
	['failed, and may be retried', { home: home() }, FAILED, 'pending'],
	["is another installation's", { home: home('there'), terms: terms() }, undefined, 'pending'],
	['is of an unknown installation', {}, undefined, 'pending'],
	['was deleted', { home: home(), terms: terms() }, undefined, 'cancelled'],
	['failed while it waited', { home: home(), terms: terms() }, FAILED, 'cancelled'],
	[
		'overslept its deadline',
		{ home: home('there'), terms: terms(Date.now() - DAY) },
		undefined,
		'expired',
	],
])('a call whose execution %s', async (_, progress, data, status) => {
	const store = await (await places.create()).open();
	const held = approval({
		payload: STORED,
		createdAt: Date.now(),
		progress: { version: 1, ...progress },
	});
	await store.commit({ records: [], approvals: [held] });

	await inspectorFor(contextOf(data), store)([held]);

	expect(await store.held([held.callId])).toMatchObject([{ status }]);
	expect(await store.search({}, 9)).toHaveLength(status === 'pending' ? 0 : 1);
});

test('a call from the first release whose execution is not here stays pending, and is not asked about again', async () => {
	const store = await (await places.create()).open();
	const held = approval({ payload: STORED });
	await store.commit({ records: [], approvals: [held] });

	await inspectorFor(contextOf(undefined), store)([held]);

	expect(await store.held([held.callId])).toMatchObject([{ status: 'pending' }]);
	expect((await store.unfinished('', 9)).size).toBe(0);
});
