import { generateKey } from '../../../src/core/trail/keys';
import { formAt, gate, sendForm, sharedN8n, startPostgres, waitFor } from '../../support';
import { REFUND, refund, useReviews, withPolicy } from './reviews';

const reviews = useReviews();
const STORE = { store: 'postgres' };

let postgres, credentials, Gate;
beforeAll(async () => {
	const n8n = await sharedN8n();
	postgres = await startPostgres();
	credentials = {
		...(await n8n.createCredential('postgres', postgres.credential)),
		...(await n8n.createCredential('agentGatesSigningKeyApi', { privateKey: generateKey() })),
	};
	Gate = withPolicy('enforceToolCall', [REFUND], STORE, { credentials });
});
afterAll(() => postgres?.stop());

test('a decision that cannot be recorded releases nothing, and can be made again', async () => {
	const Checkpoint = gate('approvalCheckpoint', STORE, { credentials });
	const { link, ended } = await reviews.start([refund(500)], { Gate, Checkpoint });
	const form = await formAt(link, ['approve']);

	await postgres.kill();
	expect((await sendForm(link, form)).status).toBe(503);
	expect(reviews.world.effects()).toEqual([]);
	await postgres.restart();
	await waitFor('the decision', async () => (await sendForm(link, form)).status === 200);

	await ended();
	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test("a checkpoint with another store than its gate's says so, and does not wait", async () => {
	const { waiting } = await reviews.start([refund(500)], { Gate });

	expect(waiting.json('Escalate')[0].gate.reasons[0].message).toContain('store of "Gate"');
});
