import fc from 'fast-check';
import { matches } from '../../src/core/trail/filter';
import { DAY, daysAgo, record, storePlaces } from './support';

const HOUR = 3_600_000;
const START = Date.UTC(2030, 0, 1);
const maybe = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
const reason = (code, more = {}) => ({ code, message: '', ...more });

const anyRecord = fc
	.record({
		workflow: fc.constantFrom('w1', 'w2'),
		executionId: fc.constantFrom('1', '2', '3'),
		callId: fc.constantFrom('a', 'b', 'c', 'd'),
		name: fc.constantFrom('refund', 'mail'),
		word: fc.constantFrom('A1001', 'B2002', 'Zoë'),
		verdict: fc.constantFrom('allow', 'block'),
		codes: fc.subarray(['sql.write', 'limit.sum']),
		minute: fc.nat(300),
	})
	.map(({ workflow, name, word, codes, minute, ...fields }) =>
		record({
			...fields,
			workflow: { id: workflow, name: workflow },
			call: { name, args: { lines: [{ note: `About ${word}.` }] } },
			reasons: codes.map((code) => reason(code)),
			time: new Date(START + minute * 60_000).toISOString(),
		}),
	);

const anyFilter = fc.record({
	workflowId: maybe('w1', 'w9'),
	executionId: maybe('1'),
	callId: maybe('a'),
	tool: maybe('refund'),
	verdict: maybe('block'),
	code: maybe('sql.write'),
	since: maybe(START + 1.5 * HOUR),
	until: maybe(START + 3.2 * HOUR),
	text: maybe('a1001', 'about ZOË', 'nowhere'),
});

describe.each(['SQLite', 'PostgreSQL'])('the history on %s', (kind) => {
	const places = storePlaces(kind);
	let place, store;
	beforeEach(async () => (store = await (place = await places.create()).open()));

	test('finds, page by page, what a reading of every record finds', async () => {
		const all = fc.sample(anyRecord, { numRuns: 200, seed: 1 });
		await store.commit({ records: all.slice(0, 100) });
		await Promise.all([
			store.history.catchUp(),
			(await place.open({ retentionDays: 9999 })).history.catchUp(),
		]);
		await store.commit({ records: all.slice(100) });

		const property = fc.asyncProperty(anyFilter, async (filter) => {
			const found = [];
			for (let page; page?.length !== 0; found.push(...page)) {
				page = await store.history.search(filter, { before: found.at(-1)?.seq, limit: 7 });
			}
			const word = filter.text?.split(' ').at(-1).toLowerCase() ?? '';
			const wanted = all.filter(
				(one) => matches(one, filter) && JSON.stringify(one.call).toLowerCase().includes(word),
			);
			expect(found.map((entry) => entry.record.id)).toEqual(wanted.map(({ id }) => id).reverse());
		});
		await fc.assert(property, { seed: 1, numRuns: 40 });
	});

	test('counts by the hour and by the day', async () => {
		const at = (hours) => record({ time: new Date(START + hours * HOUR).toISOString() });
		await store.commit({ records: [at(-1), at(0.1), at(0.9), at(5), at(30)] });
		const counted = async (step) =>
			(await store.history.counts(START + 60_000, step)).map(({ start, count }) => [
				(start - START) / HOUR,
				count,
			]);

		expect(await counted('hour')).toEqual([
			[0, 2],
			[5, 1],
			[30, 1],
		]);
		expect(await counted('day')).toEqual([
			[0, 3],
			[24, 1],
		]);
	});

	test('tells how often a rule stopped a call, was overruled, and would have stopped one', async () => {
		const large = reason('rule.failed', { rule: 'large' });
		const heldFor = [{ code: large.code, rule: large.rule }];
		await store.commit({
			records: [
				...[1, 2, 3].map(() => record({ verdict: 'review', reasons: [large, large] })),
				record({ kind: 'approval', verdict: 'allow', heldFor }),
				record({
					kind: 'approval',
					verdict: 'block',
					heldFor,
					reasons: [reason('approval.rejected')],
				}),
				record({ enforced: false, wouldBe: 'review', reasons: [large] }),
				record({ verdict: 'block', reasons: [reason('limit.sum'), { ...large, logOnly: true }] }),
			],
		});

		expect(await store.history.rules(Date.now() - DAY)).toMatchObject([
			{ tool: 'refund', rule: 'large', stopped: 3, approved: 1, wouldStop: 2 },
			{ code: 'limit.sum', stopped: 1, approved: 0, wouldStop: 0 },
		]);
	});

	test('forgets the words and the counts of pruned records', async () => {
		const about = (name, days) => record({ call: { name, args: {} }, ...daysAgo(days) });
		await store.commit({ records: [about('forgotten', 9)] });
		await store.history.catchUp();
		await store.commit({ records: [about('unindexed', 8)] });
		await store.commit({ records: [about('kept', 1)] });

		await store.prune(Date.now() - 5 * DAY);

		expect(await store.history.counts(0, 'day')).toMatchObject([{ tool: 'kept', count: 1 }]);
		const rows = await place.sql(
			'SELECT term FROM agent_gates_terms UNION SELECT sort FROM agent_gates_sorts',
		);
		expect(JSON.stringify(rows)).not.toMatch(/forgotten|unindexed/);
	});
});
