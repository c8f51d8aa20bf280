import { generateKey } from '../../../src/core/trail/keys';
import {
	gate,
	openBrowser,
	review,
	sharedN8n,
	startPostgres,
	waitFor,
	workflow,
} from '../../support';
import { accessibilityFaults } from '../../support/browser';
import { publishConsole } from '../../support/console';
import { formAt, sendForm, visit } from '../../support/reviewer';
import { enforce, refund, useReviews } from '../approval/reviews';

const reviews = useReviews();

test('a call is decided in the console, its workflow goes on, and no visit starts an execution', async () => {
	const n8n = await sharedN8n();
	const { flow, url, login, credential } = await publishConsole(n8n, { takesLinks: false });
	const Checkpoint = gate(
		'approvalCheckpoint',
		{ authentication: 'basicAuth' },
		{ credentials: credential },
	);
	const { waiting, ended } = await reviews.start([refund(500)], { Checkpoint });
	const { page, stop } = await openBrowser({ login });
	try {
		const response = await page.goto(url.slice(0, -1));
		expect(page.url()).toBe(url);
		expect(response.headers()['content-security-policy']).toMatch(
			/^default-src 'none'(?!.*sandbox)/,
		);
		expect(await accessibilityFaults(page)).toEqual([]);

		await page.goto(`${url}decisions?execution=${waiting.id}`);
		await page.locator('.row').first().click();
		const execution = page.getByRole('link', { name: `execution ${waiting.id}` });
		expect(await execution.getAttribute('href')).toMatch(
			new RegExp(`/workflow/\\w+/executions/${waiting.id}$`),
		);
		await page.getByRole('link', { name: 'Decide it' }).click();
		await page.getByLabel('Approve').check();
		await page.getByRole('button', { name: 'Send decision' }).click();
		await page.getByRole('heading', { name: 'Decision recorded' }).waitFor();
	} finally {
		await stop();
	}

	const [{ gate: released }] = (await ended()).json('Checkpoint');
	expect(released.approval.approver).toEqual({ name: login.user, authenticated: true });
	expect(reviews.world.effects()).toEqual([refund(500).args]);
	const anonymous = await visit(`${url}metrics`, { headers: { origin: 'http://127.0.0.1:1' } });
	expect(anonymous.status).toBe(401);
	expect(anonymous.headers.has('access-control-allow-origin')).toBe(false);
	expect(await flow.executions()).toEqual([]);
});

test('a review link leads through a published console, and says in words what became of its call', async () => {
	const [n8n, postgres] = await Promise.all([sharedN8n(), startPostgres()]);
	try {
		const credentials = {
			...(await n8n.createCredential('postgres', postgres.credential)),
			...(await n8n.createCredential('agentGatesSigningKeyApi', { privateKey: generateKey() })),
		};
		const shared = (spec) => ({
			...spec,
			parameters: { ...spec.parameters, store: 'postgres' },
			credentials,
		});
		const site = await publishConsole(n8n, { store: 'postgres' }, credentials);
		const { start } = await reviews.publish({
			Gate: shared(enforce()),
			Checkpoint: shared(gate('approvalCheckpoint')),
		});
		const { link, ended } = await start([refund(500)]);
		const form = await formAt(link, ['approve']);

		expect(link).toContain(`${site.url}review?`);
		expect((await sendForm(link, form)).html).toContain('Decision recorded');
		await ended();
		for (const { html } of [await sendForm(link, form), await visit(link)])
			expect(html).toMatch(/<h1>Approved<\/h1>[^]*by <bdi>Ann[^]*500/);
		expect(reviews.world.effects()).toHaveLength(1);

		await n8n.request('POST', `/rest/workflows/${site.flow.id}/deactivate`);
		await waitFor('the console to go', async () => (await visit(site.url)).status === 404);
		const direct = await start([refund(600)]);
		expect(direct.link).toContain('/webhook-waiting/');
		await review(direct.link, ['reject']);
		await direct.ended();
	} finally {
		await postgres.stop();
	}
});

test('a console without a sign-in serves nothing', async () => {
	const n8n = await sharedN8n();
	const path = `open-${Date.now()}`;
	const Console = gate('agentGatesConsole', { path, authentication: 'none', takesLinks: false });

	await expect(n8n.publish(workflow({ Console }, []))).rejects.toThrow('always needs a sign-in');
	expect((await visit(`${n8n.url}/webhook/${path}/decisions`)).status).toBeGreaterThanOrEqual(400);
});
