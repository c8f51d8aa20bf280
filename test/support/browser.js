const { findChromium } = require('../../scripts/setup/programs');
const { LOOPBACK } = require('./ports');

/**
 * A page in a headless Chromium that can reach loopback only.
 * @param {object} [options]
 * @param {import('./n8n/client').N8nClient} [options.n8n] signs the page in to this n8n, and makes
 *   its address the base of `page.goto`
 * @param {'light' | 'dark'} [options.colorScheme]
 * @param {{ width: number, height: number }} [options.viewport]
 * @param {{ user: string, password: string }} [options.login] given to any page that asks for one
 */
async function openBrowser({
	n8n,
	login,
	colorScheme,
	viewport = { width: 1440, height: 900 },
} = {}) {
	const { chromium } = require('playwright-core');
	const browser = await chromium.launch({
		executablePath: await findChromium(),
		args: ['--disable-quic', `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`],
	});
	const httpCredentials = login && { username: login.user, password: login.password };
	const context = await browser.newContext({
		baseURL: n8n?.url,
		colorScheme,
		viewport,
		httpCredentials,
	});
	context.setDefaultTimeout(120_000);
	if (n8n) {
		const [name, value] = n8n.session.cookie.split('=');
		await context.addCookies([{ name, value, url: n8n.url }]);
	}
	const page = await context.newPage();
	/** @param {string} id what n8n's editor has in `data-test-id` */
	const byId = (id) => page.locator(`[data-test-id="${id}"]`);
	return { page, byId, stop: () => browser.close() };
}

/**
 * What axe-core finds wrong with the open page, in dark and in light.
 * @param {import('playwright-core').Page} page
 * @returns {Promise<string[]>}
 */
async function accessibilityFaults(page) {
	// Unlike a script tag, this is not subject to the page's Content-Security-Policy.
	await page.evaluate(require('axe-core').source);
	const faults = [];
	for (const colorScheme of /** @type {const} */ (['dark', 'light'])) {
		await page.emulateMedia({ colorScheme });
		/** @type {import('axe-core').AxeResults} */
		const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
		for (const { id, nodes } of violations) faults.push(`${colorScheme}: ${id}: ${nodes[0].html}`);
	}
	return faults;
}

module.exports = { openBrowser, accessibilityFaults };
