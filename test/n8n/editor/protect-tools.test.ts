import { agent, node, openBrowser, sharedN8n, waitFor, workflow } from '../../support';

test("a person finds Protect Tools at the agent's Tool connector, and attaches tools at both its inputs", async () => {
	const n8n = await sharedN8n();
	const { page, byId, stop } = await openBrowser({ n8n });
	const addTool = async (parent, name, input = 0) => {
		const connector = `[data-node-name="${parent}"][data-connection-type="ai_tool"]`;
		await page.locator(`${connector} [data-test-id="canvas-handle-plus"]`).nth(input).click();
		await byId('node-creator-search-bar').fill(name);
		await byId('item-iterator-item').filter({ hasText: name }).first().click();
		const add = page.getByText('Add to workflow');
		await add.or(byId('ndv-close-button')).first().waitFor();
		if (await add.isVisible()) await add.click();
		await byId('ndv-close-button').click();
	};
	try {
		const nodes = {
			Start: node('manualTrigger', 1, {}, { position: [0, 0] }),
			Agent: { ...agent(), position: [224, 0] },
		};
		const { id } = await n8n.createWorkflow(workflow(nodes, ['Start > Agent']));
		await page.goto(`/workflow/${id}`);

		await addTool('Agent', 'Protect Tools');
		await addTool('Protect Tools', 'Calculator');

		const wire = (from, to) =>
			page.locator(
				`[data-test-id="edge"][data-source-node-name="${from}"][data-target-node-name="${to}"]`,
			);
		await wire('Calculator', 'Protect Tools').waitFor({ state: 'attached' });
		expect(await wire('Protect Tools', 'Agent').count()).toBe(1);

		await addTool('Protect Tools', 'Think Tool', 1);

		await wire('Think', 'Protect Tools').waitFor({ state: 'attached' });

		await waitFor('the wire to Reviewer to be saved', async () => {
			const { connections } = await n8n.request('GET', `/rest/workflows/${id}`);
			return connections.Think?.ai_tool[0][0].index === 1;
		});
	} finally {
		await stop();
	}
}, 240_000);
