import { randomUUID } from 'node:crypto';
import { formAt, gate, hiddenFields, sendForm, sharedN8n, visit } from '../../support';
import { publishConsole } from '../../support/console';
import { basic, enforce, refund, useReviews, version2 } from '../approval/reviews';

const reviews = useReviews();
const REVIEWERS = 'agentGatesReviewersApi';
const authentication = 'reviewerList';
const people = ['Ann', 'Bèn', 'Cy'].map((name) => ({ name, password: `${randomUUID()}:é` }));
const [ann, ben, cy] = people.map(({ name, password }) => basic(`${name}:${password}`));
const listOf = (reviewer) => ({ reviewers: { reviewer } });

/** A console for all three, and a call that waits for two of those on the checkpoint's own list. */
async function start(atCheckpoint) {
	const n8n = await sharedN8n();
	const everybody = await n8n.createCredential(REVIEWERS, listOf(people));
	const credentials = await n8n.createCredential(REVIEWERS, listOf(atCheckpoint));
	const { url } = await publishConsole(n8n, { authentication, takesLinks: false }, everybody);
	const { waiting, ended } = await reviews.start([refund(500)], {
		Gate: enforce({ approvers: 2 }),
		Checkpoint: version2(gate('approvalCheckpoint', { authentication }, { credentials })),
	});
	const page = `${url}waiting?call=${waiting.json('Gate', 1)[0].gate.callId}`;
	return { n8n, url, page, ended, credential: credentials[REVIEWERS] };
}

test("two of the checkpoint's reviewers approve a call in the console, each once", async () => {
	const { url, page, ended } = await start(people.slice(0, 2));
	const annsForm = await formAt(page, ['approve'], ann);
	const forCy = await visit(page, { headers: cy });

	expect((await visit(url, { headers: basic(`Cy:${people[0].password}`) })).status).toBe(401);
	expect(forCy.html).toContain('does not take your sign-in');
	expect(hiddenFields(forCy.html)).toEqual({});
	expect((await sendForm(page, annsForm, cy)).status).toBe(403);
	expect((await sendForm(page, annsForm, ben)).status).toBe(403);

	expect((await sendForm(page, annsForm, ann)).html).toContain('Waiting for another approver');
	expect((await sendForm(page, annsForm, ann)).status).toBe(409);
	expect((await visit(page, { headers: ann })).html).toContain('You have approved it');
	expect(reviews.world.effects()).toEqual([]);
	await sendForm(page, await formAt(page, ['approve'], ben), ben);

	const [{ gate: released }] = (await ended()).json('Checkpoint');
	expect(released.summary).toBe('Approved: refund, by Ann and Bèn');
	expect(reviews.world.effects()).toEqual([refund(500).args]);
});

test("someone who is taken off the checkpoint's list cannot send a form that was open", async () => {
	const { n8n, page, credential } = await start(people);
	const form = await formAt(page, ['reject'], ann);
	const changed = { name: credential.name, type: REVIEWERS, data: listOf(people.slice(1)) };
	await n8n.request('PATCH', `/rest/credentials/${credential.id}`, changed);

	expect((await sendForm(page, form, ann)).status).toBe(403);
	expect((await sendForm(page, await formAt(page, ['reject'], cy), cy)).status).toBe(200);
});

test('a console whose list cannot tell two people apart is not published', async () => {
	const n8n = await sharedN8n();
	const twice = await n8n.createCredential(REVIEWERS, listOf([people[0], people[0]]));

	await expect(publishConsole(n8n, { authentication, takesLinks: false }, twice)).rejects.toThrow(
		'is listed twice',
	);
});
