// What a reviewer's browser sends, without the browser.
const { waitFor } = require('./wait');

/** @typedef {Record<string, string>} Fields */

/**
 * @param {string | URL} link
 * @param {RequestInit & { headers?: Fields }} [request]
 */
async function visit(link, { headers = {}, ...request } = {}) {
	const response = await fetch(link, { ...request, headers: { connection: 'close', ...headers } });
	return { status: response.status, headers: response.headers, html: await response.text() };
}

/** @param {string} html */
function hiddenFields(html) {
	const inputs = html.matchAll(/<input type="hidden" name="([^"]+)" value="([^"]*)"/g);
	return Object.fromEntries([...inputs].map(([, name, value]) => [name, value]));
}

/** @type {(link: string | URL, fields: Fields, headers?: Fields) => ReturnType<typeof visit>} */
const sendForm = (link, fields, headers = {}) =>
	visit(link, { method: 'POST', body: new URLSearchParams(fields), headers });

/**
 * Opens the link once it shows a form, and fills that in as Ann.
 * @param {string} link
 * @param {string[]} decisions one for each call on the page
 * @param {Fields} [headers]
 * @returns {Promise<Fields>}
 */
async function formAt(link, decisions, headers = {}) {
	const { html } = await waitFor('the review to open', async () => {
		const page = await visit(link, { headers });
		return page.status === 200 && page;
	});
	const chosen = decisions.map((decision, position) => [`decision.${position}`, decision]);
	return { ...hiddenFields(html), name: 'Ann', ...Object.fromEntries(chosen) };
}

/**
 * @param {string} link
 * @param {string[]} decisions
 * @param {Fields} [fields] such as `comment.0`
 * @param {Fields} [headers]
 */
async function review(link, decisions, fields = {}, headers = {}) {
	return sendForm(link, { ...(await formAt(link, decisions, headers)), ...fields }, headers);
}

/**
 * Decides the one call of a review page in a browser, as Ann. Gives the text of the page that follows.
 * @param {import('playwright-core').Page} page
 * @param {string} link
 * @param {{ decision: 'approve' | 'edit' | 'reject', args?: object, comment?: string }} answer
 */
async function decideInBrowser(page, link, { decision, args, comment }) {
	await formAt(link, []);
	await page.goto(link);
	await page.getByRole('radio', { name: new RegExp(`^${decision}`, 'i') }).check();
	if (args) {
		await page.getByText('Edit as JSON').click();
		await page.getByRole('textbox', { name: 'Arguments' }).fill(JSON.stringify(args));
	}
	if (comment) await page.getByLabel('Comment').fill(comment);
	await page.getByLabel('Your name').fill('Ann');
	for (const name of args ? [/^Send/, /^Confirm/] : [/^Send/]) {
		await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name }).click()]);
	}
	return await page.locator('body').innerText();
}

/** @param {{ text: string }} message */
const linkIn = ({ text }) => /http\S+/.exec(text)?.[0] ?? '';

module.exports = { visit, hiddenFields, sendForm, formAt, review, decideInBrowser, linkIn };
