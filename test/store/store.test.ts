import fc from 'fast-check';
import { generateKey } from '../../src/core/trail/keys';
import { chargeIn, setStatus } from './steps';
import { approval, DAY, daysAgo, record, records, run, storePlaces } from './support';

describe.each(['SQLite', 'PostgreSQL'] as const)('the store on %s', (kind) => {
	const places = storePlaces(kind);
	const execution = { workflowId: 'w1', executionId: '1' };
	let place, store;
	beforeEach(async () => {
		place = await places.create();
		store = await place.open();
	});
	afterEach(() => jest.restoreAllMocks());

	describe('records', () => {
		it('gives back the newest that match, oldest first, across batches and pages', async () => {
			const all = [
				...records(3000),
				...records(40).map((one, n) => ({ ...one, executionId: `e${n}` })),
			];
			await store.commit({ records: all });
			expect(await store.search({}, 5000)).toEqual(all);
			expect(await store.search({ executionId: '1' }, 2)).toEqual(all.slice(2998, 3000));
			expect(await store.search({}, 0)).toEqual([]);
			expect(await store.verify()).toMatchObject({ ok: true, records: 3040 });
		});

		it('finds rare records all along a long trail, from either end', async () => {
			const rare = [1, 4999, 5000, 5001, 10_001, 11_000];
			const all = records(11_000).map((one, n) =>
				rare.includes(n + 1) ? { ...one, executionId: `e${n}`, verdict: 'block' } : one,
			);
			await store.commit({ records: all });
			const [trail, later] = [await place.read(), []];
			expect((await trail.newest({ verdict: 'block' }, 9)).map(({ seq }) => seq)).toEqual(rare);
			for await (const { seq } of trail.entries({ verdict: 'block' }, { after: 1 }))
				later.push(seq);
			expect(later).toEqual(rare.slice(1));
		});

		it('filters by each field, and not by a look-alike in the arguments', async () => {
			const wanted = record({
				...daysAgo(2),
				workflow: { id: 'w2', name: '' },
				executionId: '2',
				callId: 'c2',
				call: { name: 'send', args: {} },
				kind: 'approval',
				verdict: 'block',
				reasons: [{ code: 'sql.write', message: '' }],
			});
			const fields = { callId: 'c2', kind: 'approval', verdict: 'block', code: 'sql.write' };
			const decoy = record({ call: { name: 'refund', args: { ...fields, name: 'send' } } });
			await store.commit({ records: [record(daysAgo(4)), wanted, decoy] });
			const time = Date.parse(wanted.time);
			const filters = Object.entries({
				...fields,
				workflowId: 'w2',
				executionId: '2',
				tool: 'send',
			});
			for (const filter of [
				...filters.map(([key, is]) => ({ [key]: is })),
				{ since: time, until: time },
			]) {
				expect(await store.search(filter, 9)).toEqual([wanted]);
			}
		});

		it('keeps any text as it is, also where it is searched for', async () => {
			const texts = [
				"'; DROP TABLE x; -- ? $1",
				'\0',
				'\ud800',
				'a\nb\u2028',
				'😀'.repeat(5000),
				'',
			];
			for (const text of texts) {
				const odd = record({ executionId: text, call: { name: text, args: { [text]: text } } });
				await store.commit({ records: [odd] });
				expect(await store.search({ executionId: text, tool: text }, 9)).toEqual([odd]);
			}
			expect(await store.verify()).toMatchObject({ ok: true, records: texts.length });
		});

		it('writes nothing of a commit that fails part of the way', async () => {
			const unwritable = run({ result: 1n });
			const commit = { records: records(3), approvals: [approval()], runs: [unwritable] };
			await expect(store.commit(commit)).rejects.toThrow();
			await store.commit({ records: records(1) });
			expect(await store.verify()).toMatchObject({ ok: true, records: 1 });
			expect(await store.approvals(execution)).toEqual([]);
		});

		it('counts decisions and reasons, for the whole trail and since a time', async () => {
			const reason = { code: 'sql.write', message: '' };
			await store.commit({
				records: [
					...records(2, { ...daysAgo(3), verdict: 'block', reasons: [reason, reason] }),
					record({ enforced: false, wouldBe: 'review' }),
					record({ kind: 'outcome', outcome: { status: 'failed' } }),
				],
			});
			const trail = await place.read();
			expect(await trail.summary()).toEqual({
				records: 4,
				decisions: { allow: 1, review: 0, abstain: 0, block: 2 },
				wouldBe: { review: 1 },
				approvals: {},
				outcomes: { failed: 1 },
				reasons: [{ code: 'sql.write', count: 2 }],
			});
			expect(await trail.summary(Date.now() - DAY)).toMatchObject({ records: 2, reasons: [] });
		});

		it('shows a frozen reader nothing that is appended or pruned meanwhile', async () => {
			await store.commit({ records: records(2, daysAgo(1)) });
			const seen = await (
				await place.read()
			).frozen(async (trail) => {
				await trail.head();
				await store.commit({ records: records(1) });
				await store.prune(Date.now() - 1000);
				return trail.newest({}, 9);
			});
			expect(seen.map(({ seq }) => seq)).toEqual([1, 2]);
		});
	});

	describe('approvals', () => {
		const statuses = async () => (await store.approvals(execution)).map(({ status }) => status);

		it("gives back an execution's own, in order, and keeps their payload unreadable", async () => {
			const own = ['z', 'a', 'm'].map((callId) =>
				approval({ callId, payload: { pin: 'pin-4711' } }),
			);
			const others = [approval({ workflowId: 'w2' }), approval({ executionId: '2' })];
			await store.commit({ records: [], approvals: [...own, ...others] });
			expect(await store.approvals(execution)).toEqual(own);
			const [{ sealed }] = await place.sql('SELECT sealed FROM agent_gates_approvals');
			expect(sealed + Buffer.from(sealed, 'base64')).not.toContain('pin-4711');
		});

		it('revises them with their transaction, or not at all', async () => {
			const [one, other] = [approval(), approval()];
			await store.commit({ records: [], approvals: [one, other] });
			await setStatus(store, one.callId, 'approved');
			const failing = store.transaction(async (books) => {
				await books.revise([{ ...other, status: 'approved' }]);
				throw new Error('given up');
			});
			await expect(failing).rejects.toThrow('given up');
			expect(await statuses()).toEqual(['approved', 'pending']);
			expect(await (await place.read()).pendingApprovals()).toBe(1);
		});

		it('does not reopen one that is offered again, or whose status column is reset', async () => {
			const one = approval();
			await store.commit({ records: [], approvals: [one] });
			await setStatus(store, one.callId, 'rejected');
			await store.commit({ records: [], approvals: [one] });
			await place.sql("UPDATE agent_gates_approvals SET status = 'pending'");
			expect(await store.held([one.callId])).toMatchObject([{ status: 'rejected' }]);
			expect(await statuses()).toEqual(['rejected']);
		});

		it('ignores one that was moved from another execution, and refuses an edited one', async () => {
			await store.commit({ records: [], approvals: [approval({ executionId: '2' })] });
			await place.sql("UPDATE agent_gates_approvals SET execution_id = '1'");
			expect(await statuses()).toEqual([]);
			await place.sql("UPDATE agent_gates_approvals SET sealed = 'AAAA' || substr(sealed, 5)");
			await expect(statuses()).rejects.toThrow('cannot be opened');
		});
	});

	describe('runs', () => {
		const tools = async (of) => (await store.runs({ ...execution, ...of })).map(({ tool }) => tool);

		it("gives the execution's runs and those of its chat, once each and in order", async () => {
			const runs = [
				run({ tool: 'earlier turn', executionId: '0', sessionKey: 'chat' }),
				run({ tool: 'other chat', executionId: '0', sessionKey: 'other' }),
				run({ tool: 'empty key', executionId: '0', sessionKey: '' }),
				run({ tool: 'other workflow', workflowId: 'w2', sessionKey: 'chat' }),
				run({ tool: 'this turn', sessionKey: 'chat' }),
			];
			await store.commit({ records: [], runs });
			expect(await tools({ sessionKey: 'chat' })).toEqual(['earlier turn', 'this turn']);
			expect(await tools({ sessionKey: '' })).toEqual(['this turn']);
			expect(await store.runs(execution)).toEqual([runs[4]]);
		});

		it('takes no moved or forged run as evidence', async () => {
			await store.commit({ records: [], runs: [run({ executionId: '2' })] });
			await place.sql("UPDATE agent_gates_runs SET execution_id = '1'");
			await place.sql(
				"INSERT INTO agent_gates_runs (execution_id, expires, sealed) VALUES ('1', 0, $1)",
				[btoa(JSON.stringify(run()))],
			);
			expect(await tools({})).toEqual([]);
		});
	});

	describe('budgets', () => {
		const NOW = Date.now();
		const fits = async (charge, now = NOW) =>
			(await chargeIn(store, [[charge]], now))[0] === undefined;

		it('charges all of a call or none, and names the charge that did not fit', async () => {
			const [wide, narrow] = [
				{ key: 'wide', amount: 1, max: 2 },
				{ key: 'narrow', amount: 1, max: 1 },
			];
			const refusals = await chargeIn(
				store,
				[[wide, narrow], [wide, narrow], [], [wide], [wide]],
				NOW,
			);
			expect(refusals).toEqual([undefined, 1, undefined, undefined, 0]);
		});

		it('frees what was spent exactly when it leaves the window', async () => {
			const charge = { key: 'k', amount: 1, max: 2, perSeconds: 10 };
			const results = [];
			for (const ms of [0, 4000, 9999, 10_000, 13_999, 14_000])
				results.push(await fits(charge, NOW + ms));
			expect(results).toEqual([true, true, false, true, false, true]);
		});

		it('counts the charge of a worker whose clock is behind', async () => {
			const charge = { key: 'k', amount: 1, max: 2, perSeconds: 10 };
			expect([await fits(charge), await fits(charge, NOW - 3000), await fits(charge)]).toEqual([
				true,
				true,
				false,
			]);
		});

		it('adds decimals exactly, and lets no tiny amount vanish beside a large one', async () => {
			const sum = (key, max, amounts) =>
				chargeIn(
					store,
					amounts.map((amount) => [{ key, amount, max }]),
					NOW,
				);
			expect(await sum('a', 0.3, [0.1, 0.2, 1e-30])).toEqual([undefined, undefined, 0]);
			expect(await sum('b', 1e21, [1e21, 0.01])).toEqual([undefined, 0]);
			expect((await sum('c', 10, Array(1001).fill(0.01))).indexOf(0)).toBe(1000);
		});

		it.each([-1, NaN, Infinity])('refuses an amount of %d', async (amount) => {
			expect(await fits({ key: 'k', amount, max: 5 })).toBe(false);
		});

		it('keeps many budgets apart in one request', async () => {
			const calls = Array.from({ length: 500 }, (_, n) => [{ key: `\0${n}`, amount: 1, max: 1 }]);
			expect(new Set(await chargeIn(store, calls, NOW))).toEqual(new Set([undefined]));
			expect(new Set(await chargeIn(store, calls, NOW))).toEqual(new Set([0]));
		});

		it('agrees with adding up every charge in the window', async () => {
			const step = fc.record({
				wait: fc.nat(1500),
				cents: fc.nat(60),
				perSeconds: fc.constantFrom(1, 3, undefined),
			});
			let budget = 0;
			const agrees = fc.asyncProperty(fc.array(step, { minLength: 10 }), async (steps) => {
				const [key, spent] = [`k${budget++}`, []];
				let now = NOW;
				for (const { wait, cents, perSeconds } of steps) {
					now += wait;
					const inWindow = spent.filter(({ time }) => time > now - (perSeconds ?? Infinity) * 1000);
					const expected = inWindow.reduce((sum, one) => sum + one.cents, cents) <= 100;
					expect(await fits({ key, amount: cents / 100, max: 1, perSeconds }, now)).toBe(expected);
					if (expected) spent.push({ time: now, cents });
				}
			});
			await fc.assert(agrees, { seed: 5, numRuns: 15 });
		});
	});

	describe('retention', () => {
		it('prunes old records, and leaves the rest verifiable and counted', async () => {
			await store.commit({ records: records(1500, daysAgo(40)) });
			await store.commit({ records: records(2) });
			expect(await store.prune(Date.now() - 30 * DAY)).toBe(1500);
			await store.commit({ records: records(1) });
			const head = { start: { seq: 1500 }, end: { seq: 1503 } };
			expect(await store.verify()).toMatchObject({ ok: true, records: 3, head });
			expect(await (await place.read()).summary()).toMatchObject({ records: 3 });
		});

		it('goes on numbering after every record was pruned', async () => {
			await store.commit({ records: records(2, daysAgo(1)) });
			await store.prune(Date.now());
			await store.commit({ records: records(1) });
			expect(await store.verify()).toMatchObject({ ok: true, head: { end: { seq: 3 } } });
		});

		it('catches up by itself, a step with each commit', async () => {
			await store.commit({
				records: [...records(3000, daysAgo(31)), record({ ...daysAgo(29), executionId: '2' })],
			});
			const pruning = await place.open({ retentionDays: 30 });
			for (let commits = 0; commits < 4; commits++) await pruning.commit({ records: records(1) });
			expect(await pruning.verify()).toMatchObject({ ok: true, records: 5 });
		});

		it('drops old runs, spending and settled approvals, and keeps a waiting approval', async () => {
			const [waiting, settled] = [approval(), approval()];
			await store.commit({
				records: records(1),
				approvals: [waiting, settled],
				runs: [run({ executionId: 'ended' })],
			});
			await setStatus(store, settled.callId, 'approved');
			const yearly = { key: 'year', amount: 1, max: 1, perSeconds: 365 * 86_400 };
			await chargeIn(store, [[yearly, { ...yearly, key: 'hour', perSeconds: 3600 }]], Date.now());
			jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 31 * DAY);
			await store.commit({ records: records(1) });
			expect(await store.approvals(execution)).toEqual([waiting]);
			expect(await store.runs({ ...execution, executionId: 'ended' })).toEqual([]);
			expect(await place.sql('SELECT 1 FROM agent_gates_spending')).toHaveLength(1);
			expect(await chargeIn(store, [[yearly]], Date.now())).toEqual([0]);
			expect(await store.search({}, 9)).toHaveLength(2);
		});
	});

	describe('keys', () => {
		it('keeps the trail, approvals and receipts valid through a rotation', async () => {
			await store.commit({ records: records(2), approvals: [approval()] });
			const privateKey = generateKey();
			const rotated = await place.open({
				signingKey: { privateKey, retiredKeys: place.privateKey() },
			});
			await rotated.commit({ records: records(1) });
			expect(await rotated.approvals(execution)).toHaveLength(1);
			const isOldKey = (key) => key.equals(store.receiptKeys[0]);
			expect(rotated.receiptKeys.map(isOldKey)).toEqual([false, true]);

			const newKeyAlone = await place.open({ signingKey: { privateKey } });
			expect(await newKeyAlone.verify()).toMatchObject({ ok: true, records: 3 });
		});

		it('refuses to write under a key that did not sign the trail', async () => {
			await store.commit({ records: records(1) });
			const stranger = await place.open({ signingKey: { privateKey: generateKey() } });
			jest.spyOn(process, 'emitWarning').mockImplementation();
			await expect(stranger.commit({ records: records(1) })).rejects.toThrow(
				'add it to the retired keys',
			);
		});
	});

	it('refuses a store of a newer format, also one that is already open', async () => {
		await place.sql('UPDATE agent_gates_head SET schema_version = schema_version + 1');
		await expect(place.read()).rejects.toThrow('Update n8n-nodes-agent-gates');
		await expect(store.commit({ records: records(1) })).rejects.toThrow(
			'and this release reads up to',
		);
	});
});
