// `npm run screenshot`: takes the README's picture, of an example that has just run in the editor.
const path = require('node:path');
const { prepareCheckout, runScript } = require('./setup/checkout');
const { ROOT } = require('./setup/command');

runScript(async () => {
	await prepareCheckout();
	// Only now are their dependencies installed.
	const { openBrowser, startN8n, startStage } = require('../test/support');
	const { example, turns } = require('./demo/scenes/three-gates');
	const { message, replies } = turns.find((turn) => turn.message.includes('I paid 400'));

	const n8n = await startN8n();
	const stage = await startStage(n8n);
	const { page, byId, stop } = await openBrowser({ n8n, viewport: { width: 1600, height: 860 } });
	try {
		const flow = await stage.publish(example);
		stage.model.play(replies);
		await page.goto(flow.editorUrl);
		await byId('workflow-chat-button').click();
		await byId('chat-input').fill(message);
		await byId('chat-input').press('Enter');
		await page.getByText('I have told a colleague').first().waitFor();
		const notice = page.getByText('Workflow executed successfully');
		await notice.waitFor();
		await notice.waitFor({ state: 'hidden' });
		await byId('zoom-to-fit').click();
		// For the zoom to end.
		await page.waitForTimeout(2000);
		await page.screenshot({ path: path.join(ROOT, 'docs/images/editor.png') });
		return 0;
	} finally {
		await Promise.all([stop(), stage.stop(), n8n.stop()]);
	}
});
