import { once } from 'node:events';
import { get } from 'node:http';
import { linkSecret } from '../../../src/web/review/link';
import { byPassword } from '../../../src/web/sign-in';
import { records } from '../../store/support';
import { startListener } from '../../support/listener';
import { hiddenFields, sendForm, visit } from '../../support/reviewer';
import { basic, LOGIN, useConsole } from './support';

const site = useConsole('SQLite');
const headers = basic(LOGIN);
const open = (path) => visit(site.url + path, { headers });
const post = (path, fields, more = {}) =>
	sendForm(site.url + path, fields, { ...headers, ...more });
const onlyWith = (password) => ({
	deciders: byPassword([{ name: LOGIN.user, password }]).deciders,
});

test.each(['', 'waiting', 'decisions', 'rules', 'pause', 'metrics', 'review?call=x&secret=y'])(
	'/%s needs the password',
	async (path) => {
		const wrong = basic({ ...LOGIN, password: 'other' });
		expect((await visit(site.url + path)).status).toBe(401);
		expect((await visit(site.url + path, { headers: wrong })).status).toBe(401);
		expect((await open(path)).status).toBe(path.startsWith('review') ? 404 : 200);
	},
);

test('answers under no name but its own, even with the password', async () => {
	const request = get(site.url, { headers: { ...headers, host: 'localhost.example.com' } });
	const [response] = await once(request, 'response');
	expect(response.resume().statusCode).toBe(421);
});

test('serves metrics as Prometheus text', async () => {
	await site.propose({ amount: 3000 });
	const { headers: given, html } = await open('metrics');
	expect(given.get('content-type')).toContain('text/plain');
	expect(html).toMatch(/^agent_gates_\w+\{verdict="block"\} 1$/m);
});

test("a form without its token, with another's or from another site changes nothing", async () => {
	const { callId } = await site.propose({ amount: 500 });
	const deciding = { ...hiddenFields((await open('waiting')).html), 'decision.0': 'approve' };
	const pausing = hiddenFields((await open('pause')).html);
	const elsewhere = { 'sec-fetch-site': 'same-site' };

	const answers = [
		await post('waiting', deciding, elsewhere),
		await post('waiting', { ...deciding, 'call.0': `${pausing.token}:${callId}` }),
		await post('pause', pausing, elsewhere),
		await post('pause', { order: 'pause' }),
		await post('pause', { ...pausing, order: 'resume' }),
	];

	expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
	expect(await site.statusOf(callId)).toBe('pending');
	expect(await site.store.trail.pauses()).toEqual([]);
});

test('a call whose checkpoint has another password is listed redacted, and cannot be decided', async () => {
	const args = { amount: 500, password: 'hunter2' };
	const own = await site.propose(args, { terms: onlyWith(LOGIN.password) });
	const foreign = await site.propose(
		{ ...args, password: 'swordfish' },
		{ terms: onlyWith('other') },
	);
	const { html } = await open('waiting');
	const form = hiddenFields(html);

	await post('waiting', {
		...form,
		'call.1': form['call.0'].replace(own.callId, foreign.callId),
		rest: 'approve',
	});

	expect(html).toMatch(/hunter2[^]*redacted[^]*does not take your sign-in/);
	expect(html).not.toContain('swordfish');
	expect(await site.statusOf(own.callId)).toBe('approved');
	expect(await site.statusOf(foreign.callId)).toBe('pending');
});

test('a decision wakes its execution, and the same form again says what was decided', async () => {
	const seen = [];
	const n8n = await startListener(async () => (seen.push(await site.statusOf(callId)), {}));
	const { callId } = await site.propose({ amount: 500 }, { terms: { link: `${n8n.url}/review` } });
	const form = { ...hiddenFields((await open('waiting')).html), 'decision.0': 'approve' };

	await post('waiting', form);
	expect(seen.at(-1)).toBe('approved');
	const again = await post('waiting', { ...form, 'decision.0': 'reject' });
	await n8n.stop();

	expect(again.html).toMatch(/Already decided[^]*Approved: <bdi>refund/);
	expect(await site.store.search({ kind: 'approval' }, 9)).toHaveLength(1);
});

test('a decision says so if a proxy keeps it from waking the execution, and its link tries again', async () => {
	const proxy = await startListener((_, response) => void response.writeHead(302).end());
	const { callId } = await site.propose(
		{ amount: 500 },
		{ terms: { link: `${proxy.url}/review` } },
	);
	const form = { ...hiddenFields((await open('waiting')).html), 'decision.0': 'approve' };

	const { html } = await post('waiting', form);
	const tries = proxy.requests.length;
	await visit(`${site.url}review?call=${callId}&secret=${linkSecret('7', callId, site.store)}`);
	await proxy.stop();

	expect(html).toMatch(/Decision recorded[^]*n8n could not be reached from here/);
	expect(proxy.requests).toHaveLength(tries + 1);
});

test("a spent link tells the call's fate to anyone, and its arguments only to who may decide it", async () => {
	const { callId } = await site.propose(
		{ order: 'A-77', amount: 500 },
		{ terms: onlyWith(LOGIN.password) },
	);
	await post('waiting', { ...hiddenFields((await open('waiting')).html), 'decision.0': 'reject' });
	const link = `review?call=${callId}&secret=${linkSecret('7', callId, site.store)}`;

	const { html } = await visit(site.url + link);

	expect(html).toContain('<h1>Rejected</h1>');
	expect(html).not.toContain('A-77');
	expect((await open(link)).html).toContain('A-77');
	expect((await visit(`${site.url}${link}x`)).status).toBe(401);
});

test('pages through records and waiting calls without losing one', async () => {
	for (let amount = 101; amount <= 152; amount++) await site.propose({ amount });
	await site.store.commit({ records: records(3, { verdict: 'block' }) });
	const sizes = async (path, item, next) => {
		const { html } = await open(path);
		const [, more] = new RegExp(`href="/([^"]+)">${next}`).exec(html) ?? [];
		const rest = more ? await sizes(more.replaceAll('&amp;', '&'), item, next) : [];
		return [html.split(item).length - 1, ...rest];
	};

	expect(await sizes('decisions?verdict=Review', 'class="row"', 'Older')).toEqual([50, 2]);
	expect(await sizes('waiting', '<section', 'The next')).toEqual([50, 2]);
});

test.each([
	['since=friday', 'Write an age'],
	['verdict=blocked', 'Use one of allow'],
	['until=2026-02-30', 'Write an age'],
])('the filter %s is refused with its fix', async (query, fix) => {
	const { status, html } = await open(`decisions?${query}`);
	expect(status).toBe(400);
	expect(html).toContain(fix);
});
