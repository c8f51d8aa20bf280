import { code, node, openBrowser, sharedN8n, workflow } from '../../support';
import { gate2 } from '../next-node/support';
import { fatesOf, FROM_ITEMS, proposing } from '../rules/support';

const daysAgo = (days) => Math.floor(Date.now() / 1000) - days * 86_400;
const order = (args, created = daysAgo(1)) =>
	proposing('order', { id: 'A1', quantity: '2', percent: 5, ...args }, [
		['get_order', { id: 'A1' }, { created }],
	]);
const ITEMS = [
	order({}),
	order({ quantity: '10' }),
	order({ percent: 20 }),
	order({}, daysAgo(31)),
];

test('a person builds three rules from fields alone', async () => {
	const n8n = await sharedN8n();
	const { page, byId, stop } = await openBrowser({ n8n });
	// n8n gives every text box the id that the parameter `field` has too.
	const lastIn = (scope, id) => scope.locator(`[data-test-id="${id}"]:not(input, textarea)`).last();
	const fill = async (scope, name, text) => {
		const input = lastIn(scope, `parameter-input-${name}`).locator('input');
		await input.fill(text);
		await input.blur();
	};
	const choose = async (scope, name, label) => {
		await lastIn(scope, `parameter-input-${name}`).click();
		await page.getByRole('option').filter({ hasText: label, visible: true }).first().click();
	};
	const rules = byId('fixed-collection-callRules');
	const addRule = async (name) => {
		const before = await rules.locator('[data-test-id="parameter-input-name"]').count();
		await rules.getByRole('button', { name: 'Add Business Rule' }).click();
		await rules.locator('[data-test-id="parameter-input-name"]').nth(before).waitFor();
		await fill(rules, 'name', name);
	};
	const addCondition = async (list) => {
		const scope = lastIn(rules, `fixed-collection-${list}`);
		await scope.getByRole('button', { name: 'Add Condition' }).click();
		return scope;
	};
	try {
		const nodes = {
			Start: node('manualTrigger', 1, {}, { position: [0, 0] }),
			Drafts: { ...code(`return ${JSON.stringify(ITEMS)}`), position: [224, 0] },
			Gate: gate2(
				'enforceToolCall',
				{ ...FROM_ITEMS, trustedValues: {}, unlistedTools: 'allow' },
				{ position: [448, 0] },
			),
			Held: node('noOp', 1, {}, { position: [672, 0] }),
		};
		const { id } = await n8n.createWorkflow(
			workflow(nodes, ['Start > Drafts > Gate', 'Gate:1 > Held']),
		);
		await page.goto(`/workflow/${id}`);
		await byId('canvas-node').filter({ hasText: 'Gate' }).dblclick();

		await addRule('small orders');
		const quantity = await addCondition('require');
		await fill(quantity, 'argument', 'quantity');
		await fill(quantity, 'otherValue', '5');

		await addRule('managers only');
		const role = await addCondition('when');
		await choose(role, 'source', 'Trusted Value');
		await fill(role, 'trusted', 'role');
		await choose(role, 'comparison', 'Is Not Equal To');
		await fill(role, 'otherValue', 'manager');
		const percent = await addCondition('require');
		await fill(percent, 'argument', 'percent');
		await fill(percent, 'otherValue', '10');
		await choose(rules, 'otherwise', 'Send to Review');

		await addRule('recent orders');
		const age = await addCondition('require');
		await choose(age, 'source', 'Result of a Lookup');
		await fill(age, 'tool', 'get_order');
		await fill(age, 'same', 'id');
		await fill(age, 'field', 'created');
		await choose(age, 'comparison', 'Is Fewer Days Old Than');
		await fill(age, 'otherValue', '30');

		const trusted = byId('fixed-collection-trustedValues');
		await trusted.getByRole('button', { name: 'Add Value' }).click();
		await fill(trusted, 'name', 'role');
		await fill(trusted, 'value', 'clerk');

		const started = page.waitForResponse((response) => response.url().endsWith(`/${id}/run`));
		await byId('node-execute-button').first().click();
		const { data } = await (await started).json();
		await page.getByRole('tab', { name: 'Blocked Branch (2 items)' }).waitFor();

		expect(fatesOf((await n8n.execution(data.executionId)).json('Gate', 3))).toEqual([
			'allow',
			'block: small orders',
			'review: managers only',
			'block: recent orders',
		]);
	} finally {
		await stop();
	}
}, 240_000);
