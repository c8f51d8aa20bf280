import { openBrowser, startListener } from '../../support';
import { accessibilityFaults } from '../../support/browser';
import { refund, useReviews } from './reviews';

const reviews = useReviews();
const PHONE = { width: 360, height: 740 };

let browser;
beforeAll(async () => (browser = await openBrowser({ viewport: PHONE })));
afterAll(() => browser?.stop());

const overflow = () => browser.page.evaluate('document.documentElement.scrollWidth - innerWidth');

const linkTo = (waiting, call) => waiting.json('Gate', 1)[call].gate.review.url;

async function press(...keys) {
	for (const key of keys) await browser.page.keyboard.press(key);
}

async function submitByKeyboard() {
	await Promise.all([browser.page.waitForEvent('load'), press('Enter')]);
}

test('on a phone and by keyboard alone, one call is edited and another rejected', async () => {
	const { page } = browser;
	const said = {
		reason: 'The parcel never arrived.',
		counter_position: { why_wrong: 'It may be late.', safer_alternative: 'Ask the carrier.' },
	};
	const { waiting, ended } = await reviews.start([{ ...refund(500), ...said }, refund(600, 'B2')]);
	await page.goto(linkTo(waiting, 0));

	const text = await page.locator('main').innerText();
	for (const part of ['A1', '500', 'never arrived', 'may be late', 'Ask the carrier', 'number.']) {
		expect(text).toContain(part);
	}
	expect(await page.locator('.call :checked').count()).toBe(0);
	await press('Tab', 'ArrowDown', 'Tab', 'Tab');
	await page.keyboard.type('250');
	await press('Tab', 'Tab', 'Tab', 'ArrowDown', 'ArrowDown', 'Tab', 'Enter', 'Tab');
	await page.keyboard.type('Ask for a photo.');
	await press('Tab', 'Tab');
	await page.keyboard.type('Ann');
	await submitByKeyboard();

	expect(await page.locator('del').innerText()).toBe('Was: 500');
	expect(await page.locator('ins').innerText()).toBe('Now: 250');
	expect(await overflow()).toBe(0);
	expect(reviews.world.effects()).toEqual([]);
	expect(await accessibilityFaults(page)).toEqual([]);
	await page.getByRole('button', { name: 'Confirm decisions' }).focus();
	await submitByKeyboard();

	expect(await page.locator('h2').allInnerTexts()).toEqual([
		'Approved: refund',
		'Rejected: refund',
	]);
	expect(await page.locator('main').innerText()).toMatch(/spent[^]*by Ann[^]*A1[^]*250[^]*B2/);
	expect(await accessibilityFaults(page)).toEqual([]);
	expect((await ended()).json('Escalate')[0].gate.feedback).toContain('Ask for a photo.');
	expect(reviews.world.effects()).toEqual([refund(250).args]);
});

test('a link opens its own call of thirty; one is decided now, and the rest at once by a double tap', async () => {
	const { page } = browser;
	const calls = Array.from({ length: 30 }, (_, index) => refund(200 + index, `A${index}`));
	const { waiting, ended } = await reviews.start(calls);
	const send = page.getByRole('button', { name: 'Send decisions' });
	await page.goto(linkTo(waiting, 16));

	expect(await page.locator('.call').first().innerText()).toMatch(/Call 17 of 30[^]*A16/);
	expect(await page.evaluate('document.body.scrollHeight / innerHeight')).toBeLessThan(13);
	await page.getByLabel('Reject', { exact: true }).first().check();
	await page.getByLabel('Your name').fill('Ann');
	await send.click();
	await page.getByRole('link', { name: 'Review the remaining 29' }).click();
	await page.getByLabel('Approve all').check();
	expect(await page.locator('.call').first().innerText()).toMatch(/^Rejected: refund[^]*A16/);
	await page.getByLabel('Your name').fill('Ann');
	const posts = [];
	page.on('request', (request) => request.method() === 'POST' && posts.push(request));
	await send.evaluate((button) => [0, 20].forEach((ms) => setTimeout(() => button.click(), ms)));

	await page.getByRole('heading', { name: 'Decision recorded' }).waitFor();
	expect(posts).toHaveLength(1);
	expect((await ended()).json('Escalate')[0].gate.proposed).toEqual(refund(216, 'A16'));
	expect(reviews.world.effects()).toHaveLength(29);
});

test("an agent's markup stays text, and its unseen characters are shown and kept", async () => {
	const { page } = browser;
	const outside = await startListener();
	try {
		const markup = `</textarea></code><img src="${outside.url}/x"><script>document.title='x'</script>`;
		const args = {
			...refund(500).args,
			[markup]: markup,
			to: 'a\u202Eb\u200Bc\r\n',
			long: 'W'.repeat(500),
			lines: '\none\r\ntwo\n 👩\u200d👩\u200d👧 ',
		};
		const proposal = { name: 'refund', args, reason: markup, counter_position: markup };
		const { link, ended } = await reviews.start([proposal]);
		await page.goto(link);

		expect(await page.locator('img, body script').count()).toBe(0);
		expect(await page.locator('blockquote').allInnerTexts()).toEqual([markup, markup]);
		expect(await page.locator('.args mark').allInnerTexts()).toEqual(['U+202E', 'U+200B']);
		expect(await overflow()).toBe(0);
		await page.getByLabel('Approve', { exact: true }).check();
		await page.getByLabel('Your name').fill('Ann');
		await submitByKeyboard();

		expect((await ended()).json('Checkpoint')[0].gate.call.args).toEqual(args);
		expect(outside.requests).toEqual([]);
	} finally {
		await outside.stop();
	}
});

test('the page follows the light or dark setting, so its own policy lets its style through', async () => {
	const { page } = browser;
	await page.goto((await reviews.start([refund(500)])).link);

	const grounds = [];
	for (const colorScheme of ['light', 'dark']) {
		await page.emulateMedia({ colorScheme });
		grounds.push(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
	}

	expect(grounds).toEqual(['rgb(244, 245, 246)', 'rgb(20, 23, 25)']);
});
