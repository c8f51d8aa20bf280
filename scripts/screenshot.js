// `npm run screenshot -- [editor|console]`: takes the README's pictures.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const path = require('node:path');
const { prepareCheckout, runScript } = require('./setup/checkout');
const { ROOT } = require('./setup/command');

const PICTURES = { editor: takeEditor, console: takeConsole };

runScript(async () => {
	const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
	const unknown = names.find((name) => !Object.hasOwn(PICTURES, name));
	if (unknown) throw new Error(`There is no picture "${unknown}". Name editor or console.`);
	// Only after this are the dependencies of the pictures installed.
	await prepareCheckout();
	for (const name of names) await PICTURES[name](path.join(ROOT, `docs/images/${name}.png`));
	return 0;
});

/** An example that has just run in the editor. */
async function takeEditor(file) {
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
		await page.screenshot({ path: file });
	} finally {
		await Promise.all([stop(), stage.stop(), n8n.stop()]);
	}
}

/** The console's overview of the demo's day. */
async function takeConsole(file) {
	const { openBrowser } = require('../test/support');
	const { removeFolder, temporaryFolder } = require('../test/support/service');
	await require('./setup/package').packPackage();
	const folder = temporaryFolder('console');
	await require('./demo/console/day').playDay(folder, { waitingHours: 3 });
	const command = ['dist/src/cli/main.js', 'console', '--port', '0', '--store', folder];
	const server = spawn(process.execPath, command, {
		cwd: ROOT,
		stdio: ['ignore', 'pipe', 'inherit'],
	});
	try {
		const [, url, user, password] = /at (\S+)\s+User +(\S+)\s+Password +(\S+)/.exec(
			await once(server.stdout, 'data'),
		);
		const { page, stop } = await openBrowser({
			login: { user, password },
			viewport: { width: 1360, height: 960 },
		});
		await page.goto(url);
		await page.screenshot({ path: file });
		await stop();
	} finally {
		server.kill();
		removeFolder(folder);
	}
}
