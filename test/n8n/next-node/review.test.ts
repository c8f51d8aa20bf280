import { gate, node, post, review, sharedN8n, startListener, visit } from '../../support';
import { codesOf, enforce, run } from './support';

const ITEMS = [{ n: 1 }, { n: 2, gate: 'B7' }];
const ALL_REVIEWED = { unlistedTools: 'review' };
const USUAL = ['Items > Gate > Effect', 'Gate:1 > Message > Checkpoint > Effect'];

let server;
beforeAll(async () => void (server = await startListener()));
beforeEach(() => void (server.requests.length = 0));
afterAll(() => server.stop());

const bodies = () => server.requests.map(({ body }) => body);

/** Runs the items up to the checkpoint, and gives the decisions. */
async function decide(nodes, wires, decisions, policy: object = ALL_REVIEWED) {
	const Message = node('set', 3.4, { mode: 'raw', jsonOutput: '{ "sent": true }' });
	const all = { Gate: enforce(policy), Message, Checkpoint: gate('approvalCheckpoint'), ...nodes };
	const waiting = await run(all, wires, ITEMS);
	const offered = waiting.json('Gate', 1).map(({ gate: field }) => field.review);
	const { html } = await visit(offered[0].url);
	await review(offered[0].url, decisions);
	const ended = await (await sharedN8n()).execution(waiting.id, ['success', 'error']);
	expect(ended.error).toBeUndefined();
	return { offered, html, ended };
}

test('an approved item reaches the same node unchanged, and cannot be edited', async () => {
	const body = "={{ JSON.stringify({ item: $json, n: $('Items').item.json.n, at: Date.now() }) }}";
	const Effect = post(server.url, body);
	const headerParameters = { parameters: [{ name: 'X-Shop', value: 'open-sesame' }] };
	Object.assign(Effect.parameters, { sendHeaders: true, headerParameters });
	const nodes = { Effect, Outcome: gate('auditTrail') };

	const { offered, html, ended } = await decide(
		nodes,
		[...USUAL, 'Effect > Outcome'],
		['reject', 'approve'],
	);

	expect(offered[0].allowedDecisions).toEqual(['approve', 'reject']);
	expect(html).toContain(server.url);
	expect(html).not.toContain('open-sesame');
	expect(bodies()).toEqual([{ item: ITEMS[1], n: 2, at: expect.any(Number) }]);
	expect(ended.json('Checkpoint', 1).map(codesOf)).toEqual([['approval.rejected']]);
	expect(ended.json('Outcome')).toHaveLength(1);
});

test('an approved call that resolves to another action is not released', async () => {
	const Effect = post(server.url, '={{ JSON.stringify($input.first().json) }}');
	const policy = { tools: [{ name: 'Effect', decision: 'review' }] };

	const { ended } = await decide({ Effect }, USUAL, ['reject', 'approve'], policy);

	expect(bodies()).toEqual([]);
	expect(ended.json('Checkpoint', 1).map(codesOf)).toEqual([
		['approval.rejected'],
		['action.changed'],
	]);
	expect(ended.json('Checkpoint', 2).at(-1)).toMatchObject({ verdict: 'block' });
});

test('Approved cannot lead to a node that the reviewer was not shown', async () => {
	const nodes = { Effect: post(server.url), Other: post(`${server.url}/other`) };
	const wires = ['Items > Gate > Effect', 'Gate:1 > Message > Checkpoint > Other'];

	const { ended } = await decide(nodes, wires, ['approve', 'approve']);

	expect(bodies()).toEqual([]);
	expect(ended.json('Checkpoint', 1)[0].gate.reasons[0].message).toContain('"Other"');
});

test('an item with several next nodes is released once, and only if all are approved', async () => {
	const nodes = { Effect: post(server.url), Other: post(server.url) };
	const policy = { tools: [{ name: 'Other', decision: 'review' }] };
	const wires = [...USUAL, 'Gate > Other', 'Checkpoint > Other'];

	const { ended } = await decide(nodes, wires, ['approve', 'approve', 'approve', 'reject'], policy);

	expect(bodies()).toEqual([ITEMS[0], ITEMS[0]]);
	expect(ended.json('Checkpoint', 1).map(codesOf)).toEqual([['approval.rejected']]);
});
