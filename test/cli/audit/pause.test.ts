import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findPromtool } from '../../../scripts/setup/programs';
import { protectAll } from '../../../src/library';
import { approval, daysAgo, DAY, records, storePlaces } from '../../store/support';
import { agentGates, jsonLines, scratchFolder } from '../run-cli';

const folder = scratchFolder();
const TOOLS = [{ name: 'refund' }, { name: 'orders', effect: 'read' }, { name: 'get_guessed' }];

describe.each(['SQLite', 'PostgreSQL'])('on %s', (kind) => {
	const places = storePlaces(kind);
	let place, store;
	beforeEach(async () => (store = await (place = await places.create()).open()));

	const read = (...argv) => agentGates([...argv, '--store', place.where]);
	const order = (...argv) =>
		read(...argv, '--signing-key', folder.write('key.pem', place.privateKey()));

	/** Gives a function that calls tools in turn, and answers `ran` or the first reason for each. */
	async function program(policy = {}, options = {}) {
		const tools = await protectAll(
			Object.fromEntries(TOOLS.map(({ name }) => [name, () => 'ran'])),
			{
				policy: { version: 1, tools: TOOLS, ...policy },
				store: place.options,
				...options,
			},
		);
		return async (...names) => {
			const results = [];
			for (const name of names)
				results.push(await tools[name]({}).catch((error) => error.decision.reasons[0].code));
			return results;
		};
	}

	test.each(['enforce', 'log-only'])(
		'a pause stops all but sure reads, in %s mode',
		async (mode) => {
			const call = await program({ mode });

			await order('pause');
			expect(await call('refund', 'get_guessed', 'orders')).toEqual([
				'gate.paused',
				'gate.paused',
				'ran',
			]);
			await order('resume');
			expect(await call('refund', 'get_guessed')).toEqual(['ran', 'ran']);
		},
	);

	test('a read that any layer calls a write is paused', async () => {
		const layer = (tools) => ({ sharedPolicy: { version: 1, mode: 'log-only', tools } });
		const [silent, strict] = [
			await program({}, layer([])),
			await program({}, layer([{ name: 'orders', effect: 'write' }])),
		];

		await order('pause');

		expect([await silent('orders'), await strict('orders')]).toEqual([['ran'], ['gate.paused']]);
	});

	test('a paused call uses up no limit, and its one record says that it was blocked', async () => {
		const seen = [];
		const limited = await program({ tools: [{ name: 'refund', limits: [{ calls: 1 }] }] });
		const watched = await program({}, { onRecord: ({ verdict }) => seen.push(verdict) });

		await order('pause');
		await Promise.all([limited('refund'), watched('refund')]);
		await order('resume');

		expect([await limited('refund'), seen]).toEqual([['ran'], ['block']]);
	});

	test('a call that was approved during a pause does not run', async () => {
		const onReview = async () => (await order('pause'), { decision: 'approve' });
		const call = await program({ tools: [{ name: 'refund', decision: 'review' }] }, { onReview });

		expect(await call('refund')).toEqual(['gate.paused']);
	});

	test("one workflow's pause leaves the others alone, and outlasts the store's", async () => {
		const [shop, other] = [await program({}, { workflow: 'shop' }), await program()];

		expect((await order('pause', '--workflow', 'shop')).stderr).toContain(
			'No record names the workflow',
		);
		await order('pause');
		const { stdout } = await order('resume');

		expect(stdout).toContain('The writes of workflow shop are paused');
		expect([await shop('refund'), await other('refund')]).toEqual([['gate.paused'], ['ran']]);
	});

	test('who paused and why is a signed record, which outlasts pruning as a pause', async () => {
		await order('pause', '--by', 'Ann', '--reason', 'Refunds look wrong');

		expect(jsonLines((await read('logs', '--json', '--kind', 'pause')).stdout)).toMatchObject([
			{ approver: { name: 'Ann', authenticated: false }, comment: 'Refunds look wrong' },
		]);
		expect(await store.verify()).toMatchObject({ ok: true, records: 1 });
		await store.prune(Date.now() + 1);
		expect((await read('status')).stdout).toMatch(
			/^All writes are paused, by Ann .*: Refunds look wrong/,
		);
	});

	test('metrics pass promtool, name no tool, and do not fall when records are pruned', async () => {
		const blocked = { verdict: 'block', reasons: [{ code: 'sql.write', message: 'x' }] };
		await store.commit({ records: records(3, { ...blocked, ...daysAgo(9) }) });
		await store.commit({
			records: records(2),
			approvals: [approval({ createdAt: Date.now() - DAY })],
		});
		await order('pause', '--workflow', 'w1');
		await store.prune(Date.now() - DAY);

		const { stdout } = await read('metrics');

		const checked = spawnSync(await findPromtool(), ['check', 'metrics'], {
			input: stdout,
			encoding: 'utf8',
		});
		expect([checked.status, checked.stderr.trim()]).toEqual([0, '']);
		expect(stdout).not.toMatch(/refund|w1/i);
		expect(stdout).toMatch(/^agent_gates_oldest_pending_approval_seconds 86\d\d\d/m);
		expect(stdout.split('\n')).toEqual(
			expect.arrayContaining([
				'agent_gates_decisions_total{verdict="block"} 3',
				'agent_gates_reasons_total{code="sql.write"} 3',
				'agent_gates_pending_approvals 1',
				'agent_gates_paused 0',
				'agent_gates_paused_workflows 1',
				'agent_gates_records 3',
			]),
		);
	});
});

test('a pause of a store that does not exist is an error, and makes none', async () => {
	const { status, stderr } = await agentGates(['pause', '--store', join(folder.path, 'typo')]);

	expect([status, stderr]).toEqual([2, expect.stringContaining('There is no store')]);
});
