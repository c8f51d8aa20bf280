import { accessibilityFaults, openBrowser } from '../../support/browser';
import { LOGIN, useConsole } from './support';

const HOSTILE = `</code><img src=x onerror=alert(1)>${'W'.repeat(200)}`;

let browser, page;
beforeAll(async () => {
	browser = await openBrowser({ login: LOGIN });
	({ page } = browser);
});
afterAll(() => browser?.stop());

const text = async (selector = 'main') =>
	(await page.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' ');
const follow = (target) => Promise.all([page.waitForEvent('load'), target.press('Enter')]);
const open = (name) => follow(page.getByRole('link', { name }).first());
const submit = (name) => follow(page.getByRole('button', { name }));

describe.each([
	['SQLite', 'a phone', { width: 360, height: 740 }],
	['PostgreSQL', 'a desk', { width: 1280, height: 800 }],
])('the console on %s, seen on %s', (kind, _, viewport) => {
	const site = useConsole(kind);
	beforeEach(() => page.setViewportSize(viewport));

	async function expectSoundPage() {
		expect(await accessibilityFaults(page)).toEqual([]);
		expect(await page.locator('img, body script').count()).toBe(0);
		expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
	}

	test('leads from the overview to a call, has it edited and approved, and counts that for its rule', async () => {
		await site.propose({ order: 'A1', amount: 5 });
		await site.propose({ order: HOSTILE, amount: 3000 }, { reason: HOSTILE });
		await site.propose({ order: 'A3', amount: 150 }, { mode: 'log-only' });
		const edited = await site.propose({ order: 'A4', amount: 500 });
		const later = await site.propose({ order: HOSTILE, amount: 600 });

		await page.goto(site.url);
		expect(await text('.tiles')).toBe('Allow 2 Review 2 and 1 in log-only mode Abstain 0 Block 1');
		expect(await text()).toMatch(/2 calls to decide.*Healthy.*Refunds 2 2 0 1.*refund 2 2 0 1/);
		await expectSoundPage();

		await open(/^Block 1/i);
		expect(await text('.row')).toMatch(/^block refund order: <\/code><img.*Ceiling/);
		await expectSoundPage();

		await open('Waiting');
		await page.getByLabel('Edit', { exact: true }).first().check();
		await page.getByLabel('amount', { exact: true }).first().fill('250');
		await submit('Send decisions');
		await expectSoundPage();
		await submit('Confirm decisions');
		expect(await text()).toMatch(/Approved: refund by ann order A4 amount 250/);
		expect(await site.statusOf(edited.callId)).toBe('approved');
		expect(await site.statusOf(later.callId)).toBe('pending');

		await open('Decisions');
		await page.getByLabel('Words').fill('a4 ANN');
		await submit('Search');
		expect(page.url()).toContain('q=a4+ANN');
		await open(/edited amount from 500 to 250/);
		expect(await text()).toMatch(
			/500.*It broke.*Large refunds.*approved.*ann \(authenticated\).*Now: 250/,
		);
		expect(await page.getByRole('link', { name: 'execution 7' }).first().getAttribute('href')).toBe(
			'http://127.0.0.1:5678/workflow/w1/executions/7',
		);
		await expectSoundPage();

		await open('Rules');
		expect(await text('tbody')).toMatch(/Large refunds .*? 3 1 1 Ceiling .* 1 0 0/);
		await expectSoundPage();
	}, 180_000);

	test('pauses the writes of a workflow, approves nothing meanwhile, and resumes', async () => {
		const { callId } = await site.propose({ amount: 500 });
		await page.goto(`${site.url}pause`);
		await page.getByLabel('Whose writes').selectOption('Refunds');
		await page.getByLabel('Why').fill('A leak');
		await submit('Pause writes');
		expect(await text()).toMatch(/“Refunds” are paused By ann.*A leak/);
		expect((await site.propose({ amount: 5 })).codes).toEqual(['gate.paused']);
		await expectSoundPage();

		await open('Waiting');
		await page.getByLabel('Approve').check();
		await submit('Send decision');
		expect(await site.statusOf(callId)).toBe('pending');

		await open('See why, or resume');
		await submit('Resume writes');
		expect((await site.propose({ amount: 5 })).codes).toEqual([]);
	}, 180_000);
});
