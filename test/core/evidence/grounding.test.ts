import { readTranscript } from '../../../src/core/evidence/transcript';
import { decideCall, run } from './support';

const verdictOn = async (id, runs, options = {}) =>
	(await decideCall({ grounded: ['id'] }, { id }, runs, options)).verdict;
const listing = (result) => [run('list', {}, result)];

describe('a grounded value', () => {
	it.each([
		['A1', { orders: ['A1'] }],
		['A1', 'Your order is A1.'],
		['card_17', { cards: { card_17: { limit: 5 } } }],
		[42, { id: '42' }],
		['42', { id: 42 }],
		[49.9, 'Total: $49.90'],
		['49.90', { total: 49.9 }],
		[1200, 'Balance 1,200.00 EUR'],
		['123', 'See https://shop.example/orders/123?x=1'],
		['123', 'Ticket #123 is open'],
		['#W123', 'Order #W123, paid'],
		['250', '1001,250,paid'],
		['Ann Lee', 'Owner: Ann Lee (admin)'],
		['ann@example.com', { email: 'Ann@Example.com' }],
		['A123', '订单A123已发货'],
		['A1', { row: '{"id":"A1"}' }],
		['1234567890123456789', '{"id":1234567890123456789}'],
	])('%j stands in %j', async (id, result) => {
		expect(await verdictOn(id, listing(result))).toBe('allow');
	});

	it.each([
		[14, '140 days'],
		[14, 'costs 14.50'],
		[14, 'on 2030-05-14'],
		[14, 'at 14:30'],
		[400, 'owes 1,400'],
		[5, { delta: -5 }],
		['A1', { id: 'A12' }],
		['A1', { id: 'A1-B' }],
		['a1', { id: 'A1' }],
		['17', { id: 'card_17' }],
		['042', { id: 42 }],
		['1.10', { version: '1.1' }],
		['status', { status: 'open' }],
		['ann@example.com', { email: 'joann@example.com' }],
		['ann@example.com', { email: 'ann@example.com.test' }],
		['/srv/data', { path: '/srv/data/old' }],
		['1234567890123456800', '{"id":1234567890123456789}'],
	])('%j does not stand in %j', async (id, result) => {
		expect(await verdictOn(id, listing(result))).toBe('abstain');
	});
});

describe('an echo', () => {
	it.each([
		['get', { id: 'A999' }, 'Error: A999 is unknown'],
		['get', { id: 'A999' }, { id: 'A999', found: false }],
		['get', { id: 'A999' }, { id: 'A999', status: 'ok', took: 3 }],
		['think', { input: 'The order must be A999' }, '[{"response":"The order must be A999"}]'],
		['think', { thought: 'A999' }, 'Thought recorded: A999'],
		['note', { text: 'I think it is A999' }, { id: 7, text: 'I think it is A999' }],
		['sql', { query: "SELECT 'A999'" }, [{ '?column?': 'A999' }]],
		['sql', { query: "SELECT 'A' || '999' AS id" }, [{ id: 'A999' }]],
		['sql', { query: "SELECT 'A999' AS id, total FROM orders" }, [{ id: 'A999', total: 5 }]],
		['shell', { command: 'echo A999' }, { stdout: 'A999\n', exitCode: 0 }],
		['search', { q: 'A999' }, { query: 'A999', results: [{ id: 'B2' }] }],
		['search', { q: 'A999' }, { results: [{ id: 'B2' }] }],
	])('from %s %j proves nothing', async (tool, args, result) => {
		expect(await verdictOn('A999', [run(tool, args, result)])).toBe('abstain');
	});

	it.each([
		[{ id: 'A1' }, { id: 'A1', total: 5 }],
		[{ id: 'A1' }, { id: 'A1', status: 'shipped' }],
		[{ id: 'A1' }, { id: 'A1', lines: [{ sku: 'X' }] }],
		[{ id: 'A1' }, 'Order A1: two chairs, shipped'],
		[{ query: "SELECT * FROM orders WHERE id = 'A1'" }, [{ id: 'A1', total: 5 }]],
	])('is not what a lookup %j gives when it returns the record %j', async (args, result) => {
		expect(await verdictOn('A1', [run('get', args, result)])).toBe('allow');
	});
});

describe('a grounded rule', () => {
	it('lists the run that it relied on, or what to fetch', async () => {
		const runs = [run('list', { page: 1 }, ['A1'], { id: 'c1' })];
		const rule = { grounded: ['lines[*].id'] };
		expect(await decideCall(rule, { lines: [{ id: 'A1' }, { id: 'B2' }] }, runs)).toMatchObject({
			reasons: [{ code: 'evidence.ungrounded', path: 'lines[1].id' }],
			checks: ['grounded'],
			evidence: [{ tool: 'list', args: { page: 1 }, id: 'c1', excerpt: '["A1"]' }],
			missing: [{ description: 'A successful tool result that contains "B2"' }],
		});
	});

	it('takes a value only from the tools in from', async () => {
		const rule = { grounded: [{ argument: 'id', from: ['crm_*'] }] };
		const from = async (tool) =>
			(await decideCall(rule, { id: 'A1' }, [run(tool, {}, 'A1')])).verdict;
		expect([await from('crm_find'), await from('read_mail')]).toEqual(['allow', 'abstain']);
	});

	it('accepts what the user typed only when asked to', async () => {
		const userTexts = ['my order is ab12'];
		const policy = { evidence: { acceptUserValues: true } };
		expect(await verdictOn('AB12', [], { userTexts })).toBe('abstain');
		expect(await verdictOn('AB12', [], { userTexts, policy })).toBe('allow');
		expect(await verdictOn('AB1', [], { userTexts, policy })).toBe('abstain');
		const narrow = { grounded: [{ argument: 'id', from: ['crm'] }] };
		const { verdict } = await decideCall(narrow, { id: 'AB12' }, [], { userTexts, policy });
		expect(verdict).toBe('abstain');
	});

	it('abstains on a missing argument, unless it is optional', async () => {
		expect((await decideCall({ grounded: ['id'] }, {}, [])).codes).toEqual([
			'evidence.argument-missing',
		]);
		expect(
			await decideCall({ grounded: [{ argument: 'id', optional: true }] }, {}, []),
		).toMatchObject({ verdict: 'allow', checks: [] });
	});

	it('picks identifiers, and nothing else, under auto', async () => {
		const args = {
			customerId: 7,
			lines: [{ sku: 'chair', count: 2 }],
			target: 'INV-2041',
			to: 'ann@example.com',
			account_number: '12345678',
			amount: 12000,
			date: '2030-01-02T10:00:00Z',
			country_code: 'DE',
			wait: '30min',
			note: 'About B77',
			idempotency_key: 'k-123456',
		};
		const { reasons } = await decideCall({ grounded: 'auto' }, args, []);
		const picked = ['customerId', 'lines[0].sku', 'target', 'to', 'account_number'];
		expect(reasons.map(({ path }) => path)).toEqual(picked);
	});

	it('takes auto as an argument too, so that it can have options', async () => {
		const rule = { grounded: [{ argument: 'auto', from: ['crm'] }] };
		const { codes } = await decideCall(rule, { id: 'A1' }, [run('read_mail', {}, 'A1')]);
		expect(codes).toEqual(['evidence.ungrounded']);
	});

	it('reports a missing record only when something needed it', async () => {
		const none = readTranscript({});
		expect(await decideCall({ grounded: ['id'] }, { id: 'A1' }, none)).toMatchObject({
			codes: ['evidence.no-source'],
			checks: [],
		});
		expect(await decideCall(undefined, { id: 'A1' }, none)).toMatchObject({
			codes: [],
			checks: [],
		});
	});

	it('shows no secret in a message or an excerpt', async () => {
		const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'].join('_');
		const runs = [run('list', { password: 'hunter2' }, { id: 'A1', password: 'hunter2' })];
		const decision = await decideCall({ grounded: ['id', 'key'] }, { id: 'A1', key: token }, runs);
		expect(decision.evidence).toHaveLength(1);
		expect(JSON.stringify(decision)).not.toMatch(/hunter2|aB3dE6/);
	});
});

describe('a record whose other fields are all 0 or null', () => {
	const verdictAfter = async (result) => {
		const runs = [run('get_account', { id: 'A17' }, result)];
		return (await decideCall({ grounded: ['id'] }, { id: 'A17' }, runs)).verdict;
	};

	it.each([{ total: 0 }, { count: 0, owner: null }, { closed_at: null }])(
		'grounds its own identifier beside %j',
		async (fields) => {
			expect(await verdictAfter({ id: 'A17', ...fields })).toBe('allow');
		},
	);

	it.each([{}, { account: null }, { data: null }, { error: null }, { rows: [], total: 0 }])(
		'is no record beside %j',
		async (fields) => {
			expect(await verdictAfter({ id: 'A17', ...fields })).toBe('abstain');
		},
	);
});
