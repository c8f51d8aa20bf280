import { randomUUID } from 'node:crypto';
import {
	formAt,
	gate,
	openBrowser,
	sendForm,
	startListener,
	startN8n,
	visit,
	waitFor,
} from '../../support';
import { publishConsole } from '../../support/console';
import { enforce, refund, useReviews, version2 } from '../approval/reviews';

const PREFIX = '/automation';
const secret = randomUUID();
const SIGN_IN = { authentication: 'proxyHeader', proxySendsSecret: true };
const as = (name) => ({ cookie: `user=${name}` });

let n8n, proxy, credentials, url, directUrl;
const reviews = useReviews(async () => n8n);

/** Like a company's sign-in proxy: n8n lies below a path, and nobody gets there without a session. */
async function forward({ method, path, query, headers, text }, response) {
	const [, user] = /user=([^;]+)/.exec(headers.cookie) ?? [];
	if (!user) return void response.writeHead(302, { location: '/sign-in' }).end();
	const answer = await visit(
		`${n8n.url}${path.slice(PREFIX.length)}?${new URLSearchParams(query)}`,
		{
			method,
			body: text || undefined,
			redirect: 'manual',
			headers: { ...headers, connection: 'close', 'x-forwarded-user': user, 'x-proof': secret },
		},
	);
	answer.headers.forEach((value, name) => {
		if (name !== 'content-encoding' && name !== 'content-length') response.setHeader(name, value);
	});
	response.writeHead(answer.status).end(answer.html);
}

beforeAll(async () => {
	proxy = await startListener(forward);
	n8n = await startN8n({ env: { WEBHOOK_URL: `${proxy.url}${PREFIX}/` } });
	credentials = await n8n.createCredential('httpHeaderAuth', { name: 'X-Proof', value: secret });
	const parameters = { ...SIGN_IN, path: 'gates', approvers: 'ann, ben, cy' };
	({ url: directUrl } = await publishConsole(n8n, parameters, credentials));
	url = `${proxy.url}${PREFIX}/webhook/gates/`;
});
afterAll(() => Promise.all([n8n?.stop(), proxy?.stop()]));

async function hold(tool = {}) {
	const parameters = { ...SIGN_IN, approvers: 'Ann, Ben' };
	const started = await reviews.start([refund(500)], {
		Gate: enforce(tool),
		Checkpoint: version2(gate('approvalCheckpoint', parameters, { credentials })),
	});
	const { callId } = started.waiting.json('Gate', 1)[0].gate;
	return { ...started, callId, page: `${url}waiting?call=${callId}` };
}

test('it lets in only the listed names, and only through the proxy', async () => {
	const statusAt = async (address, headers) => (await visit(address, { headers })).status;

	expect(await statusAt(url, as('ann'))).toBe(200);
	expect(await statusAt(url, as('dan'))).toBe(403);
	expect(await statusAt(`${url}metrics`, as('dan'))).toBe(403);
	expect(await statusAt(directUrl, { 'x-forwarded-user': 'ann' })).toBe(403);
});

test('a decision in the console lets the workflow go on, although the proxy would turn n8n away', async () => {
	const { page: waiting, ended } = await hold({ approvers: 2 });
	const forCy = await visit(waiting, { headers: as('cy') });
	expect(forCy.html).toContain('does not take your sign-in');
	await sendForm(waiting, await formAt(waiting, ['approve'], as('ben')), as('ben'));

	const { page, stop } = await openBrowser();
	try {
		await page.context().addCookies([{ name: 'user', value: 'ann', url: proxy.url }]);
		await page.goto(url.slice(0, -1));
		await page.getByRole('link', { name: /^Waiting/ }).click();
		await page.getByLabel('Approve').check();
		await page.getByRole('button', { name: 'Send decision' }).click();
		await page.getByText('A workflow goes on once all the calls').waitFor();
	} finally {
		await stop();
	}

	await waitFor('the refund', () => reviews.world.effects().length > 0);
	const [{ gate: released }] = (await ended()).json('Checkpoint');
	expect(released.summary).toBe('Approved: refund, by ben and ann');
});

test('a review link leads through the proxy and the console to the checkpoint', async () => {
	const { link, ended } = await hold();
	await sendForm(link, await formAt(link, ['approve'], as('ann')), as('ann'));
	await ended();

	expect(link).toContain(`${url}review?`);
	expect((await visit(link, { headers: as('ben') })).html).toMatch(/<h1>Approved<[^]*500/);
	expect((await visit(link, { headers: as('cy') })).html).not.toContain('refund');
});

test('a pause is recorded under the name that the proxy gives', async () => {
	const page = `${url}pause`;
	const paused = await sendForm(page, await formAt(page, [], as('cy')), as('cy'));
	const resumed = await sendForm(page, await formAt(page, [], as('ann')), as('ann'));

	expect(paused.html).toMatch(/All writes are paused[^]*By <bdi>cy/);
	expect(resumed.html).toContain('Nothing is paused');
});
