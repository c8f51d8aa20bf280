import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { daysAgo, records, storePlaces } from '../../store/support';
import { accessibilityFaults, openBrowser } from '../../support/browser';
import { agentGates } from '../run-cli';
import { recordOfText, sampleRecords } from './sample';

const places = storePlaces('SQLite');
let browser, page, happenings;

beforeAll(async () => {
	browser = await openBrowser({ viewport: { width: 360, height: 700 } });
	({ page } = browser);
	for (const event of ['request', 'dialog', 'console'])
		page.on(event, () => happenings.push(event));
});
afterAll(() => browser?.stop());

async function openReport(stored, ...options) {
	const place = await places.create();
	await (await place.open()).commit({ records: stored });
	const file = join(place.where, 'report.html');
	await agentGates(['export', '--store', place.where, '-o', file, ...options]);
	happenings = [];
	await page.goto(pathToFileURL(file).href);
	return place;
}

it("tells a call's story from the premise to the outcome, and opens it by keyboard", async () => {
	await openReport(sampleRecords());
	await page.locator('summary', { hasText: 'refund order' }).press('Enter');
	const parts = [
		'250',
		'arrived broken',
		'no photo',
		'get_order',
		'more than 100',
		'approved',
		'200',
	];
	const ending = ['support-lead \\(authenticated\\)', 'succeeded', 're_1'];
	expect(await page.locator('details[open] ol').innerText()).toMatch(
		new RegExp([...parts, ...ending].join('[^]*')),
	);
});

it("names a call's arguments, approver and changes in its row, and totals as status does", async () => {
	const place = await openReport(sampleRecords());
	const { stdout } = await agentGates(['status', '--all', '--store', place.where]);
	const text = (await page.locator('main').innerText()).replace(/\s+/g, ' ');

	expect(await page.locator('summary', { hasText: 'refund order' }).innerText()).toMatch(
		/succeeded[^]*order_id: A1, amount: 200[^]*by support-lead[^]*amount from 250 to 200/,
	);
	const totals = stdout.match(/^(Approvals|Outcomes|Pending).*/gm);
	expect(totals).toHaveLength(3);
	for (const line of totals) expect(text).toContain(line.replace(/\s+/g, ' '));
	expect(text).toContain('Allow 0 Review 1 Abstain 0 Block 1');
	await page.locator('summary').last().click();
	expect(await accessibilityFaults(page)).toEqual([]);
});

it('charts every decision, although it tells only the newest calls', async () => {
	const blocked = records(6, { ...daysAgo(40), verdict: 'block' });
	await openReport([...blocked, ...records(3)], '--limit', '2');
	const [block, allow] = await Promise.all(
		['rect.block', 'rect.allow'].map((bar) => page.locator(bar).boundingBox()),
	);
	expect(block.height / allow.height).toBeCloseTo(2);
	expect(block.x).toBeLessThan(allow.x);
	expect(await page.locator('main').innerText()).toMatch(
		/9 records[^]*per day[^]*The newest 2 calls/,
	);
});

it("shows an agent's text as text, loads nothing, and fits a phone", async () => {
	const text = `</pre></details><img src=x onerror=alert(1)><script>alert(1)</script>"&amp;${'W'.repeat(300)}`;
	await openReport([recordOfText(`${text}\u202e`)]);
	await page.locator('summary').click();
	expect(await page.locator('blockquote').allInnerTexts()).toContain(`${text}U+202E`);
	expect(await page.locator('img, script').count()).toBe(0);
	expect(happenings).toEqual(['request']);
	expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

it('says so when there is nothing to show', async () => {
	await openReport([]);
	expect(await page.locator('main').innerText()).toContain('no decisions');
});
