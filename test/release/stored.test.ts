import { readdirSync } from 'node:fs';
import { readCarried } from '../../src/core/receipt/carried';
import { readOffer } from '../../src/engine/approval/offer';
import { loadPolicy } from '../../src/engine/load-policy';
import { keyringOf } from '../../src/store/keys';
import { agentGates, jsonLines } from '../cli/run-cli';
import { approve, openReview } from '../store/steps';
import { records, storePlaces } from '../store/support';
import { readReleased, released, releasedStore } from './released-store';

const TRUST = ['--public-key', released('public-key.txt')];

describe.each(['SQLite', 'PostgreSQL'] as const)("the release's %s store", (kind) => {
	const places = storePlaces(kind);
	let place, contents;
	beforeEach(async () => {
		place = await releasedStore(kind, await places.create());
		({ contents } = place);
		// Working data expires, so the tests take place a minute after it was written.
		jest.spyOn(Date, 'now').mockReturnValue(Date.parse(contents.records.at(-1).time) + 60_000);
	});
	afterEach(() => jest.restoreAllMocks());

	async function command(...argv) {
		const { status, stdout, stderr } = await agentGates([...argv, '--store', place.where]);
		expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
		return stdout;
	}

	it('is read and pruned by the commands, and stays in its format', async () => {
		const count = contents.records.length;
		expect(await command('verify', ...TRUST)).toContain(`OK: ${count} records`);
		expect(jsonLines(await command('logs', '--json', '--limit', '99'))).toMatchObject(
			contents.records,
		);
		const [, ...entries] = jsonLines(await command('export', '--format', 'jsonl'));
		expect(entries.map(({ record }) => record)).toEqual(contents.records);
		expect(await command('export', '--format', 'html')).toContain('No photo.');
		expect(await command('status')).toContain(`${count}`);
		const key = ['--signing-key', released('throwaway-keys.txt')];
		expect(await command('prune', '--before', '0s', ...key)).toContain(`Pruned ${count} records`);

		const [{ schema_version }] = await place.sql('SELECT schema_version FROM agent_gates_head');
		expect(Number(schema_version)).toBe(1);
	});

	it('keeps every record, approval and run through the migration and a first write', async () => {
		const [store, added] = [await place.open(), records(1, { executionId: 'new' })];
		await store.commit({ records: added });

		expect(await store.search({}, 99)).toEqual([...contents.records, ...added]);
		expect(await store.verify()).toMatchObject({ ok: true });
		for (const { approvals, runs, ...execution } of contents.executions) {
			expect(await store.approvals(execution)).toMatchObject(approvals);
			expect(await store.runs(execution)).toMatchObject(runs);
		}
		const [{ workflowId, runs }] = contents.executions;
		const nextTurn = { workflowId, executionId: 'next', sessionKey: 'chat-1' };
		expect(await store.runs(nextTurn)).toMatchObject(runs);
	});

	it('has a waiting call that opens, and only that one can still be settled', async () => {
		const store = await place.open();
		const approvals = contents.executions.flatMap((execution) => execution.approvals);
		const settled = {};
		for (const approval of approvals) {
			await openReview(store, approval);
			settled[approval.status] = await approve(store, approval.callId);
		}
		expect(settled).toEqual({ approved: 'decided', rejected: 'decided', pending: 'approved' });
		expect(readOffer(approvals.at(-1)).decision.call.args.amount).toBe(500);
	});
});

it("verifies the release's export against its saved head", async () => {
	const head = ['--head', released('sqlite/head.json')];
	const { stdout } = await agentGates([
		'verify',
		released('sqlite/export.jsonl'),
		...TRUST,
		...head,
	]);
	expect(stdout).toMatch(/^OK: \d\d records/);
});

it("takes the receipts of the release's three gates, under its key", () => {
	const { executionId, gate } = JSON.parse(readReleased('passed-on.json'));
	const keys = keyringOf({ privateKey: readReleased('throwaway-keys.txt') }).derive('receipts');
	const now = Date.parse(gate.receipts[0].time);

	const carried = readCarried(gate, { keys, executionId, node: 'Next', now, maxAgeSeconds: 60 });

	expect(gate.receipts).toHaveLength(3);
	expect(carried).toMatchObject({ call: gate.call, callId: gate.callId, receipts: gate.receipts });
});

it.each(readdirSync(released('examples/policies')))(
	"loads the release's policy %s, which checks its examples",
	async (name) => {
		const text = readReleased(`examples/policies/${name}`);
		expect((await loadPolicy(text)).document).toMatchObject({
			tools: JSON.parse(text).tools.map((tool) => ({ name: tool.name })),
		});
	},
);

it('gives a policy the digest under which the release recorded it', async () => {
	const {
		records: [first],
	} = JSON.parse(readReleased('sqlite/contents.json'));
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'get_order' }] });
	expect(policy.digest).toBe(first.policyDigest);
});
