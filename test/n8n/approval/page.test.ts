import { openBrowser, startListener } from '../../support';
import { refund, useReviews } from './reviews';

const reviews = useReviews();
const PHONE = { width: 360, height: 740 };

let browser;
beforeAll(async () => (browser = await openBrowser({ viewport: PHONE })));
afterAll(() => browser?.stop());

const overflow = () => browser.page.evaluate('document.documentElement.scrollWidth - innerWidth');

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
	const { link, ended } = await reviews.start([{ ...refund(500), ...said }, refund(600, 'B2')]);
	await page.goto(link);

	const text = await page.locator('main').innerText();
	for (const part of ['A1', '500', 'never arrived', 'may be late', 'Ask the carrier', 'number.']) {
		expect(text).toContain(part);
	}
	expect(await page.locator(':checked').count()).toBe(0);
	await press('Tab', 'ArrowDown', 'Tab', 'ControlOrMeta+A');
	await page.keyboard.type(JSON.stringify(refund(250).args));
	await press('Tab', 'Tab', 'ArrowUp', 'Tab');
	await page.keyboard.type('Ask for a photo.');
	await press('Tab');
	await page.keyboard.type('Ann');
	await submitByKeyboard();

	expect(await page.locator('del').innerText()).toBe('Was: 500');
	expect(await page.locator('ins').innerText()).toBe('Now: 250');
	expect(await overflow()).toBe(0);
	expect(reviews.world.effects()).toEqual([]);
	await press(...Array(8).fill('Tab'));
	expect(await page.locator(':focus').innerText()).toBe('Confirm decisions');
	await submitByKeyboard();

	expect(await page.locator('h2').allInnerTexts()).toEqual([
		'Approved: refund',
		'Rejected: refund',
	]);
	expect((await ended()).json('Escalate')[0].gate.feedback).toContain('Ask for a photo.');
	expect(reviews.world.effects()).toEqual([refund(250).args]);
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
		};
		const proposal = { name: 'refund', args, reason: markup, counter_position: markup };
		const { link, ended } = await reviews.start([proposal]);
		await page.goto(link);

		expect(await page.locator('img, script').count()).toBe(0);
		expect(await page.locator('blockquote').allInnerTexts()).toEqual([markup, markup]);
		expect(await page.locator('mark').allInnerTexts()).toEqual(['U+202E', 'U+200B', 'U+000D']);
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
