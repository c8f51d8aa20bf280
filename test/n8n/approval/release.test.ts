import { formAt, gate, review, sendForm, sharedN8n, visit, waitFor } from '../../support';
import {
	approveOutside,
	codesOf,
	enforce,
	REFUND,
	refund,
	storeOf,
	useReviews,
	version2,
} from './reviews';

const reviews = useReviews();
const POLICY = 'agentGatesPolicyApi';
const SHARED = { policySource: 'credential' };
const policyWith = (tool) => ({
	policyJson: JSON.stringify({ version: 1, tools: [{ ...REFUND, ...tool }] }),
});

/** Holds calls under a policy credential, and then changes that. */
async function holdThenChange(items, data, checkpointOf = version2) {
	const n8n = await sharedN8n();
	const credentials = await n8n.createCredential(POLICY, policyWith({}));
	const started = await reviews.start(items, {
		Gate: gate('enforceToolCall', SHARED, { credentials }),
		Checkpoint: checkpointOf(gate('approvalCheckpoint', SHARED, { credentials })),
	});
	const { id, name } = credentials[POLICY];
	await n8n.request('PATCH', `/rest/credentials/${id}`, { name, type: POLICY, data });
	return started;
}

test.each([
	[
		'blocks the tool',
		policyWith({ decision: 'block' }),
		['approval.policy-changed', 'tool.blocked'],
	],
	['drops the tool', policyWith({ name: 'other' }), ['approval.policy-changed', 'tool.unlisted']],
	['asks for two approvers', policyWith({ approvers: 2 }), ['approval.policy-changed']],
	['is broken', { policyJson: '{' }, ['policy.invalid']],
])('an approved call does not run if the credential by then %s', async (_, data, codes) => {
	const { link, ended } = await holdThenChange([refund(500)], data);

	const page = await review(link, ['approve']);

	expect(page.html).toContain('Approved, but stopped');
	expect((await ended()).json('Escalate').map(codesOf)).toEqual([codes]);
	expect(reviews.world.effects()).toEqual([]);
});

test('a changed credential releases what it permits, under its own limits', async () => {
	const limits = [{ sum: 'amount', max: 600, perSeconds: 3600 }];
	const { link, ended } = await holdThenChange([refund(500), refund(400)], policyWith({ limits }));

	await review(link, ['approve', 'approve']);

	expect((await ended()).json('Escalate').map(codesOf)).toEqual([['limit.sum']]);
	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test('version 1 goes by the policy that held the call', async () => {
	const blocking = policyWith({ decision: 'block' });
	const { link, ended } = await holdThenChange([refund(500)], blocking, (spec) => spec);

	await review(link, ['approve']);
	await ended();

	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test('a second gate and checkpoint hold an approved call again, under a link of its own', async () => {
	const nodes = {
		Gate2: enforce(),
		Message2: reviews.world.message,
		Checkpoint2: gate('approvalCheckpoint'),
	};
	const { link, ended } = await reviews.start([refund(500)], nodes, [
		'Items > Gate:1 > Message > Checkpoint > Gate2:1 > Message2 > Checkpoint2 > Effect',
	]);
	await review(link, ['approve']);
	const second = await waitFor('a second message', () => reviews.world.links()[1]);
	const form = await formAt(second, ['approve']);

	expect((await sendForm(link, form)).html).toContain('Already decided');
	expect(reviews.world.effects()).toEqual([]);
	await sendForm(second, form);
	await ended();
	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test('a form that is sent twice, with calls left for later, tells what the first one decided', async () => {
	const { link, ended } = await reviews.start([refund(500), refund(600), refund(700)]);
	const form = await formAt(link, ['approve', 'later', 'reject']);

	const [first, again] = [await sendForm(link, form), await sendForm(link, form)];

	expect(first.html).toContain('It has not run yet');
	expect(again.html).toMatch(
		/This form changed nothing[^]*Approved: <bdi>refund[^]*Rejected: <bdi>refund/,
	);
	expect((await visit(link)).html).toContain('1 approved, 1 rejected');
	expect(reviews.world.effects()).toEqual([]);
	await review(link, ['approve']);
	expect((await ended()).json('Checkpoint')).toHaveLength(2);
});

test('a visit tells of a decision that only the store has, and wakes the execution', async () => {
	const { waiting, link, ended } = await reviews.start([refund(500)]);
	const [{ gate: field }] = waiting.json('Gate', 1);
	await approveOutside(await storeOf(await sharedN8n()), field.callId);

	expect((await visit(link)).html).toMatch(/Approved: <bdi>refund[^]*It has not run yet/);

	expect((await ended()).json('Checkpoint', 2)).toMatchObject([{ executionId: waiting.id }]);
	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test('version 2 of a gate refuses a call for review if nothing is connected to Review', async () => {
	const Gate = version2(enforce());
	Gate.parameters.proposalSource = 'auto';
	const { waiting } = await reviews.start([refund(500)], { Gate }, ['Items > Gate > Effect']);

	expect(waiting.json('Gate', 2).map(codesOf)).toEqual([
		['approval.unreachable', 'number.too-high'],
	]);
});
