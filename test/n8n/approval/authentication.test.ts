import { randomUUID } from 'node:crypto';
import { formAt, gate, review, sendForm, sharedN8n, visit } from '../../support';
import { basic, refund, useReviews } from './reviews';

const reviews = useReviews();
const password = randomUUID();
const statusWith = async (link, headers) => (await visit(link, { headers })).status;
const approverOf = async (ended) => (await ended()).json('Checkpoint', 2)[0].approver;

async function startWith(parameters, type?, data?) {
	const credentials = type && (await (await sharedN8n()).createCredential(type, data));
	const Checkpoint = gate('approvalCheckpoint', parameters, { credentials });
	return await reviews.start([refund(500)], { Checkpoint });
}

const startBasic = (data = { user: 'ann', password }) =>
	startWith({ authentication: 'basicAuth' }, 'httpBasicAuth', data);

test('basic authentication guards the page and the decision, and names the approver', async () => {
	const { link, ended } = await startBasic();
	const signedIn = basic(`ann:${password}`);
	const form = await formAt(link, ['approve'], signedIn);

	const anonymous = await visit(link);
	expect(anonymous.headers.get('www-authenticate')).toMatch(/^Basic /);
	expect(anonymous.html).not.toContain('refund');
	expect(await statusWith(link, basic('ann:wrong'))).toBe(401);
	expect((await sendForm(link, form)).status).toBe(401);
	await sendForm(link, { ...form, name: 'The Boss' }, signedIn);

	expect(await approverOf(ended)).toEqual({ name: 'ann', authenticated: true });
});

test("another site's form decides nothing, although the browser adds the password", async () => {
	const { link } = await startBasic();
	const signedIn = basic(`ann:${password}`);
	const form = await formAt(link, ['approve'], signedIn);

	const withoutToken = await sendForm(link, { 'decision.0': 'approve' }, signedIn);
	const crossSite = await sendForm(link, form, { ...signedIn, 'sec-fetch-site': 'cross-site' });

	expect([withoutToken.status, crossSite.status]).toEqual([403, 403]);
	expect(await statusWith(link, signedIn)).toBe(200);
});

test('a credential without a password lets nobody in, and the wait goes on', async () => {
	const { link, waiting } = await startBasic({ user: 'ann', password: '' });

	expect(await statusWith(link, basic('ann:'))).toBe(503);
	expect(await statusWith(link, basic('ann:'))).toBe(503);
	expect((await (await sharedN8n()).execution(waiting.id)).status).toBe('waiting');
});

test("a proxy's header counts for nothing unless the node is told to trust it", async () => {
	const { link, ended } = await startWith({});

	await review(link, ['approve'], {}, { 'x-forwarded-user': 'boss', ...basic('boss:x') });

	expect(await approverOf(ended)).toEqual({ name: 'Ann', authenticated: false });
});

test("a proxy's header names the approver, given its secret and a listed name", async () => {
	const { link, ended } = await startWith(
		{ authentication: 'proxyHeader', approvers: 'Ann@example.com, ben', proxySendsSecret: true },
		'httpHeaderAuth',
		{ name: 'X-Proxy-Secret', value: password },
	);
	const as = (name) => ({ 'x-forwarded-user': name, 'x-proxy-secret': password });
	const bensForm = await formAt(link, ['approve'], as('ben'));

	expect(await statusWith(link, { 'x-forwarded-user': 'ben' })).toBe(403);
	expect(await statusWith(link, { 'x-proxy-secret': password })).toBe(403);
	expect(await statusWith(link, as('cy'))).toBe(403);
	expect((await sendForm(link, bensForm, as('ann@example.com'))).status).toBe(403);
	await review(link, ['approve'], {}, as('ann@example.com'));

	expect(await approverOf(ended)).toEqual({ name: 'ann@example.com', authenticated: true });
});

test.each([' Cookie ', 'authorization', 'X-Forwarded-Access-Token', 'X-Proxy-Proof'])(
	'the header "%s" carries a credential, and never names the approver',
	async (nameHeader) => {
		const { link } = await startWith(
			{ authentication: 'proxyHeader', nameHeader, proxySendsSecret: true },
			'httpHeaderAuth',
			{ name: 'x-proxy-proof', value: password },
		);
		const headers = { [nameHeader.trim().toLowerCase()]: `n8n-auth=${password}` };

		const page = await visit(link, { headers: { ...headers, 'x-proxy-proof': password } });

		expect(page.status).toBe(503);
		expect(page.html).not.toContain(password);
	},
);
