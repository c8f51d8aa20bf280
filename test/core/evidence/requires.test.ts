import { decideCall, NOW, run } from './support';

const lookup = (result, more = {}, id = 'A1') => run('get_order', { id }, result, more);
const decideWith = (rule, args, runs, options = {}) => {
	const requires = [{ tool: 'get_order', same: { order: 'id' }, ...rule }];
	return decideCall({ requires }, { order: 'A1', ...args }, runs, options);
};
const codesWith = async (...given) => (await decideWith(...given)).codes;

describe('requires', () => {
	it('abstains without a run for the same record, and lists the run to make', async () => {
		expect(await decideWith({}, {}, [lookup({ total: 5 }, {}, 'B2')])).toMatchObject({
			verdict: 'abstain',
			codes: ['evidence.run-missing'],
			missing: [{ tool: 'get_order', args: { id: 'A1' } }],
		});
	});

	it('goes by the latest matching run', async () => {
		const [good, bad] = [lookup({ total: 5 }), lookup('Error: timeout')];
		expect(await codesWith({}, {}, [bad, good])).toEqual([]);
		expect(await codesWith({}, {}, [good, bad])).toEqual(['evidence.run-failed']);
	});

	it('matches a number with its text', async () => {
		expect(await codesWith({}, { order: '42' }, [lookup({ total: 5 }, {}, 42)])).toEqual([]);
	});

	it("goes by the record's id where n8n has dropped the argument of that name", async () => {
		const after = (result) => codesWith({}, {}, [run('get_order', {}, result)]);
		expect(await after([{ id: 'A1', total: 5 }])).toEqual([]);
		expect(await after([{ id: 'B2', total: 5 }])).toEqual(['evidence.run-missing']);
	});

	it('takes no two missing arguments for the same', async () => {
		const runs = [run('get_order', {}, { total: 5 })];
		expect(await codesWith({}, { order: null }, runs)).toEqual(['evidence.argument-missing']);
	});

	it('wants a run for each element of a list, and compares each with its own', async () => {
		const rule = {
			same: { 'lines[*].id': 'id' },
			compare: [{ result: 'stock', op: '>=', argument: 'lines[*].count' }],
		};
		const lines = [
			{ id: 'A1', count: 1 },
			{ id: 'B2', count: 9 },
		];
		const runs = [lookup({ stock: 1 }), lookup({ stock: 9 }, {}, 'B2')];
		expect(await codesWith(rule, { lines }, runs)).toEqual([]);
		expect(await codesWith(rule, { lines }, runs.slice(1))).toEqual(['evidence.run-missing']);
	});

	it('blocks when the result does not fit', async () => {
		const rule = { result: { properties: { status: { const: 'paid' } } } };
		expect(await codesWith(rule, {}, [lookup('[{"status":"paid"}]')])).toEqual([]);
		expect(await decideWith(rule, {}, [lookup('[{"status":"open"}]')])).toMatchObject({
			verdict: 'block',
			codes: ['evidence.result-mismatch'],
		});
	});

	it.each([
		[{ time: NOW - 60_000 }, []],
		[{ time: NOW - 60_001 }, ['evidence.stale']],
		[{}, []],
		[{ earlierTurn: true }, ['evidence.stale']],
	])('judges the freshness of a run with %j', async (timing, codes) => {
		expect(await codesWith({ maxAgeSeconds: 60 }, {}, [lookup({ a: 1 }, timing)])).toEqual(codes);
	});
});

describe('compare', () => {
	const cap = { compare: [{ result: 'total', op: '>=', argument: 'amount' }] };
	const FAILED = ['evidence.comparison-failed'];
	const UNCLEAR = ['evidence.not-comparable'];

	it.each([
		[{ total: 50 }, 50, []],
		[{ total: 50 }, 50.01, FAILED],
		[{ total: '9.00' }, '10', FAILED],
		['[{"response":"[{\\"total\\":50}]"}]', 20, []],
		[[{ total: 50 }, { total: 5 }], 20, FAILED],
		[{ total: '2030-01-02' }, '2030-01-01T23:00:00', []],
		[{ total: null }, 0, UNCLEAR],
		[{ total: 50 }, true, UNCLEAR],
		[{ total: 50 }, [1], UNCLEAR],
		[{ sum: 50 }, 1, UNCLEAR],
	])('sets %j against %j', async (result, amount, codes) => {
		expect(await codesWith(cap, { amount }, [lookup(result)])).toEqual(codes);
	});

	it('finds a value among the elements of a list with ==', async () => {
		const rule = { compare: [{ result: 'lines[*].sku', op: '==', argument: 'sku' }] };
		const runs = [lookup({ lines: [{ sku: 'X' }, { sku: 'Y' }] })];
		expect(await codesWith(rule, { sku: 'Y' }, runs)).toEqual([]);
		expect(await codesWith(rule, { sku: 'Z' }, runs)).toEqual(FAILED);
	});

	it('checks the owner against a trusted value, which the agent is never told', async () => {
		const rule = { compare: [{ result: 'owner', op: '==', trusted: 'customer' }] };
		const as = (customer) =>
			decideWith(rule, {}, [lookup({ owner: 'u1' })], { trusted: { customer } });
		expect((await as('u1')).codes).toEqual([]);
		expect((await as('')).codes).toEqual(UNCLEAR);
		const stranger = await as('u2');
		expect(stranger.codes).toEqual(FAILED);
		expect(stranger.feedback).not.toMatch(/u1|u2/);
	});
});

describe('an assumption that names its check', () => {
	const counterPosition = { assumption: 'x', check: { tool: 'get_order', args: { id: 'A1' } } };
	const after = (runs) => decideCall(undefined, {}, runs, { counterPosition });

	it('abstains until that run has succeeded', async () => {
		expect(await after([lookup({ a: 1 }, {}, 'B2'), lookup('Error: down')])).toMatchObject({
			codes: ['evidence.assumption-untested'],
			missing: [{ tool: 'get_order', args: { id: 'A1' } }],
		});
	});

	it('passes then, but satisfies no risk tier on its own', async () => {
		expect(await after([lookup({ a: 1 })])).toMatchObject({
			verdict: 'allow',
			checks: [],
			evidence: [{ tool: 'get_order' }],
		});
	});
});
