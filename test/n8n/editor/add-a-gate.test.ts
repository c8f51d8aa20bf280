import {
	code,
	node,
	openBrowser,
	post,
	sharedN8n,
	startListener,
	waitFor,
	workflow,
} from '../../support';

const PROPOSALS = [
	{ action: 'run_sql', arguments: { query: 'SELECT replace(name, 1, 2) FROM users' } },
	{ action: 'run_sql', arguments: { query: 'DELETE FROM users' } },
	{ action: 'send_email', arguments: {} },
];

test('a person drops a gate on a wire, fills in an allowlist and runs it', async () => {
	const n8n = await sharedN8n();
	const effect = await startListener();
	const { page, byId, stop } = await openBrowser({ n8n });
	try {
		const nodes = {
			Start: node('manualTrigger', 1, {}, { position: [0, 0] }),
			Proposals: { ...code(`return ${JSON.stringify(PROPOSALS)}`), position: [224, 0] },
			Effect: { ...post(effect.url, '={{ JSON.stringify($json.gate.call) }}'), position: [672, 0] },
		};
		const { id } = await n8n.createWorkflow(workflow(nodes, ['Start > Proposals > Effect']));
		await page.goto(`/workflow/${id}`);

		const wire = '[data-source-node-name="Proposals"]';
		await byId('canvas-node').filter({ hasText: 'Effect' }).hover();
		await page.locator(`[data-test-id="edge"]${wire}`).hover({ force: true });
		await page.locator(`${wire} [data-test-id="add-connection-button"]`).click();
		await byId('node-creator-search-bar').fill('Enforce Tool');
		await byId('item-iterator-item').filter({ hasText: 'Enforce Tool Call' }).first().click();
		await page.getByText('Add to workflow').click();

		await page.getByRole('button', { name: 'Add Tool' }).click();
		await page.getByRole('textbox', { name: 'tools.tool[0].name' }).fill('run_sql');
		await page.getByRole('combobox', { name: 'Add Guard' }).click();
		await page.getByRole('option', { name: 'Preset: Read-Only SQL' }).click();
		await byId('node-execute-button').first().click();

		await page.getByRole('tab', { name: 'Blocked Branch (2 items)' }).waitFor();
		const hints = await byId('output-panel').getByRole('alert').allInnerTexts();
		expect(hints).toEqual([expect.stringContaining('Nothing is connected to Blocked')]);

		await byId('ndv-close-button').click();
		await byId('canvas-node').filter({ hasText: 'run_sql' }).waitFor();
		await byId('execute-workflow-button').click();
		await waitFor('the side effect', () => effect.requests.length > 0);
		await page.getByText('Workflow executed successfully').waitFor();

		expect(effect.requests.map(({ body }) => body)).toEqual([
			{ name: 'run_sql', args: PROPOSALS[0].arguments },
		]);
	} finally {
		await Promise.all([stop(), effect.stop()]);
	}
}, 240_000);
