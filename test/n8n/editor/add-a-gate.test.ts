import { code, node, openBrowser, sharedN8n, startSmtp, waitFor, workflow } from '../../support';
import { sendEmail } from '../next-node/support';

const DRAFTS = [
	{ to: 'ada@example.com', text: 'Hello' },
	{ to: 'eve@example.org', text: 'Hello' },
];

test('a person drops a gate on a wire, fills in one field and runs it', async () => {
	const n8n = await sharedN8n();
	const smtp = await startSmtp();
	const { page, byId, stop } = await openBrowser({ n8n });
	try {
		const credentials = await n8n.createCredential('smtp', smtp.credential);
		const nodes = {
			Start: node('manualTrigger', 1, {}, { position: [0, 0] }),
			Drafts: { ...code(`return ${JSON.stringify(DRAFTS)}`), position: [224, 0] },
			Mail: sendEmail(credentials, {}, { position: [672, 0] }),
		};
		const { id } = await n8n.createWorkflow(workflow(nodes, ['Start > Drafts > Mail']));
		await page.goto(`/workflow/${id}`);

		const wire = '[data-source-node-name="Drafts"]';
		await byId('canvas-node').filter({ hasText: 'Mail' }).hover();
		await page.locator(`[data-test-id="edge"]${wire}`).hover({ force: true });
		await page.locator(`${wire} [data-test-id="add-connection-button"]`).click();
		await byId('node-creator-search-bar').fill('Enforce Tool');
		await byId('item-iterator-item').filter({ hasText: 'Enforce Tool Call' }).first().click();
		await page.getByText('Add to workflow').click();

		const field = byId('parameter-input-allowRecipients').locator('input');
		await field.fill('example com');
		await byId('node-execute-button').first().click();
		await byId('node-error-message')
			.filter({ hasText: /Who May Get Mail.*\*\.example\.com/ })
			.waitFor();

		await field.fill('example.com');
		await field.blur();
		await byId('node-execute-button').first().click();
		await page.getByRole('tab', { name: 'Blocked Branch (1 item)' }).waitFor();
		expect(await byId('output-panel').getByRole('alert').allInnerTexts()).toEqual([
			expect.stringContaining('Nothing is connected to Blocked'),
			expect.stringMatching(/Mail: .*toEmail/),
		]);

		await byId('ndv-close-button').click();
		await byId('canvas-node').filter({ hasText: 'example.com' }).waitFor();
		await byId('execute-workflow-button').click();
		await waitFor('the side effect', () => smtp.messages.length > 0);
		await page.getByText('Workflow executed successfully').waitFor();

		expect(smtp.messages.map(({ recipients }) => recipients)).toEqual([['ada@example.com']]);
	} finally {
		await Promise.all([stop(), smtp.stop()]);
	}
}, 240_000);
