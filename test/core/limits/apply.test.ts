import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chargeAll, chargesFor } from '../../../src/engine/charges';
import { loadPolicy } from '../../../src/engine/load-policy';
import { openStore } from '../../../src/store/open';

let folder, store;
beforeEach(async () => {
	folder = mkdtempSync(join(tmpdir(), 'limits-'));
	store = await openStore({ folder });
});
afterEach(async () => {
	await store.close();
	rmSync(folder, { recursive: true });
});

const START = Date.UTC(2030, 0, 1);

/** The first reason of each call, or `ok`. */
async function release(limits, calls, options = {}) {
	const {
		workflowId = 'w',
		executionId = '1',
		seconds = 0,
		name = 'a',
		mode,
		findings = [],
	} = options;
	const policy = await loadPolicy({ version: 1, mode, tools: [{ name, limits }] });
	const assessments = calls.map((args) => ({
		call: { name, args },
		findings: [...findings],
		checks: [],
	}));
	const cases = assessments.map((evaluation) => ({ evaluation }));
	const charges = chargesFor(cases, policy, { workflowId, executionId });
	await store.transaction((books) => chargeAll(charges, books, START + seconds * 1000));
	return assessments.map((assessment) => assessment.findings[0]?.code ?? 'ok');
}

test('counts calls per execution without a window', async () => {
	const limits = [{ calls: 1 }];

	expect(await release(limits, [{}, {}])).toEqual(['ok', 'limit.calls']);
	expect(await release(limits, [{}], { executionId: '2' })).toEqual(['ok']);
});

test('counts calls across executions within a window', async () => {
	const limits = [{ calls: 1, perSeconds: 60 }];

	expect(await release(limits, [{}])).toEqual(['ok']);
	expect(await release(limits, [{}], { executionId: '2', seconds: 59 })).toEqual(['limit.calls']);
	expect(await release(limits, [{}], { executionId: '3', seconds: 61 })).toEqual(['ok']);
});

test('shares a limit between workflows and tools only under one scope', async () => {
	const [own, shared] = [
		[{ calls: 1, perSeconds: 60 }],
		[{ calls: 1, perSeconds: 60, scope: 's' }],
	];
	await release([...own, ...shared], [{}]);

	expect(await release(own, [{}], { workflowId: 'other' })).toEqual(['ok']);
	expect(await release(shared, [{}], { workflowId: 'other', name: 'b' })).toEqual(['limit.calls']);
});

test('sums an argument for each customer, however the customer is spelled', async () => {
	const limits = [{ sum: 'n', max: 100, by: 'who' }];
	const calls = [
		['c1', 60],
		[' C1', 50],
		['c2', 50],
		['c1', 40],
	].map(([who, n]) => ({ who, n }));

	expect(await release(limits, calls)).toEqual(['ok', 'limit.sum', 'ok', 'ok']);
});

test.each([
	{ who: 'c1', n: -5 },
	{ who: 'c1', n: '5' },
	{ who: 'c1' },
	{ n: 5 },
	{ who: {}, n: 5 },
])('blocks %j, which it cannot count', async (args) => {
	expect(await release([{ sum: 'n', max: 100, by: 'who' }], [args])).toEqual(['limit.unreadable']);
});

test('counts repeats of one exact call', async () => {
	const calls = [
		{ a: 1, b: 2 },
		{ a: 2, b: 2 },
		{ b: 2, a: 1 },
	];

	expect(await release([{ repeats: 1 }], calls)).toEqual(['ok', 'ok', 'limit.repeats']);
});

test('counts a call once against the lower of two limits on one budget', async () => {
	expect(await release([{ calls: 2 }, { calls: 5 }], [{}, {}, {}])).toEqual([
		'ok',
		'ok',
		'limit.calls',
	]);
});

test('does not count a call that is held, nor one that is only watched', async () => {
	const limits = [{ calls: 1 }];
	await release(limits, [{}], { findings: [{ code: 'tool.review', verdict: 'review' }] });
	await release(limits, [{}], { mode: 'log-only' });

	expect(await release(limits, [{}])).toEqual(['ok']);
});

test('adds the amounts of one call as decimals', async () => {
	const limits = [{ sum: 'n[*]', max: 0.3 }];

	expect(await release(limits, [{ n: [0.1, 0.2] }])).toEqual(['ok']);
});

test('a call that cannot be counted does not take its batch down', async () => {
	const limits = [{ sum: 'n[*]', max: 5, by: 'who' }];
	const calls = [
		{ n: [1e308, 1e308], who: 'a' },
		{ n: [1], who: { toString: 1 } },
		{ n: [1], who: 'a' },
	];

	expect(await release(limits, calls)).toEqual(['limit.sum', 'limit.unreadable', 'ok']);
});
