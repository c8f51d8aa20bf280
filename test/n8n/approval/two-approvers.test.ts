import { randomUUID } from 'node:crypto';
import { formAt, gate, hiddenFields, review, sendForm, sharedN8n, visit } from '../../support';
import {
	approveOutside,
	basic,
	codesOf,
	enforce,
	refund,
	storeOf,
	useReviews,
	version2,
} from './reviews';

const reviews = useReviews();
const REVIEWERS = 'agentGatesReviewersApi';
const people = ['ann', 'ben', 'cy'].map((name) => ({ name, password: `${randomUUID()}:é` }));
const [ann, ben, cy] = people.map(({ name, password }) => basic(`${name}:${password}`));
const Gate = enforce({ approvers: 2 });

async function startWith(parameters, type?, data?) {
	const credentials = type && (await (await sharedN8n()).createCredential(type, data));
	const Checkpoint = version2(gate('approvalCheckpoint', parameters, { credentials }));
	return { credentials, ...(await reviews.start([refund(500)], { Gate, Checkpoint })) };
}

const startListed = (reviewer = people) =>
	startWith({ authentication: 'reviewerList' }, REVIEWERS, { reviewers: { reviewer } });

test('the call runs once two different people have approved it', async () => {
	const { link, ended } = await startListed();
	const form = await formAt(link, ['approve'], ann);

	expect((await sendForm(link, form, ann)).html).toContain('Waiting for another approver');
	expect((await sendForm(link, form, ann)).status).toBe(409);
	expect((await visit(link, { headers: basic(`ANN:${people[0].password}`) })).status).toBe(409);
	expect((await visit(link, { headers: basic(`ben:${people[0].password}`) })).status).toBe(401);
	expect(reviews.world.effects()).toEqual([]);
	await review(link, ['approve'], {}, ben);

	const execution = await ended();
	const [{ gate: field }] = execution.json('Checkpoint');
	expect(field.summary).toBe('Approved: refund, by ann and ben');
	expect(execution.json('Checkpoint', 2)).toMatchObject([
		{ verdict: 'review', approver: { name: 'ann' } },
		{ verdict: 'allow', approvedBy: [{ name: 'ann' }, { name: 'ben' }] },
	]);
	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test('an edit starts the count again, and outdates the forms that were open', async () => {
	const { link, ended } = await startListed();
	await review(link, ['approve'], {}, ann);
	const outdated = await formAt(link, ['approve'], cy);
	const edit = { 'args.0': JSON.stringify(refund(300).args) };
	const preview = await review(link, ['edit'], edit, ben);
	await review(link, ['edit'], { ...edit, ...hiddenFields(preview.html) }, ben);

	expect((await sendForm(link, outdated, cy)).status).toBe(403);
	expect(reviews.world.effects()).toEqual([]);
	expect((await visit(link, { headers: ann })).html).toContain('Edited by <bdi>ben');
	await review(link, ['approve'], {}, ann);

	const [{ gate: field }] = (await ended()).json('Checkpoint');
	expect(field.approval.changes).toEqual([{ path: 'amount', from: 500, to: 300 }]);
	expect(reviews.world.effects()).toEqual([refund(300).args]);
});

test('one rejection ends it', async () => {
	const { link, ended } = await startListed();
	await review(link, ['approve'], {}, ann);
	await review(link, ['reject'], {}, ben);

	expect((await ended()).json('Escalate').map(codesOf)).toEqual([['approval.rejected']]);
});

test.each([
	['no authentication', () => startWith({}), 'without authentication'],
	[
		'one user',
		() => startWith({ authentication: 'basicAuth' }, 'httpBasicAuth', { user: 'a', password: 'b' }),
		'only 1 can sign in',
	],
])('a checkpoint with %s does not wait, and says why', async (_, start, why) => {
	const { waiting } = await start();

	expect(waiting.json('Escalate')[0].gate.reasons).toEqual([
		{ code: 'approval.too-few', message: expect.stringContaining(why) },
	]);
	expect(JSON.stringify(waiting.runs('Checkpoint')[0].hints)).toContain('2 different approvers');
	expect(reviews.world.effects()).toEqual([]);
});

test("a reviewer's name is not enough to decide from outside the execution", async () => {
	const { waiting } = await startListed();
	const [{ gate: field }] = waiting.json('Gate', 1);
	const person = { approver: { name: 'ann', authenticated: true }, proof: 'of another password' };

	const store = await storeOf(await sharedN8n());
	expect(await approveOutside(store, field.callId, person)).toBe('not-permitted');
});

test('a change of the list counts for a call that already waits, and the editor hides the passwords', async () => {
	const n8n = await sharedN8n();
	const { link, ended, credentials } = await startListed(people.slice(0, 2));
	const { id, name } = credentials[REVIEWERS];
	const shown = await n8n.request('GET', `/rest/credentials/${id}?includeData=true`);
	const data = { reviewers: { reviewer: people.slice(1) } };
	await n8n.request('PATCH', `/rest/credentials/${id}`, { name, type: REVIEWERS, data });

	expect(JSON.stringify(shown)).not.toContain(people[0].password);
	expect((await visit(link, { headers: ann })).status).toBe(401);
	await review(link, ['approve'], {}, ben);
	await review(link, ['approve'], {}, cy);
	expect((await ended()).json('Checkpoint')).toHaveLength(1);
});
