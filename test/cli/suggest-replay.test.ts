import { join } from 'node:path';
import { openStore } from '../../src/store/open';
import { recordOf, transcriptOf } from './suggest/draft-from';
import { agentGates, jsonLines, scratchFolder } from './run-cli';

const folder = scratchFolder();
const store = join(folder.path, 'store');
const refund = (amount, fields = {}) => recordOf('refund', { amount }, fields);
const asLines = (items) => items.map((item) => JSON.stringify(item)).join('\n');
const policyOf = (tool) => folder.write('new.json', { version: 1, tools: [tool] });
const upTo = (max) =>
	policyOf({ name: 'refund', guards: [{ kind: 'number', argument: 'amount', max }] });

async function replay(policy, items) {
	const stdin = asLines(items);
	const ended = await agentGates(['replay', '--policy', policy, '--json', '-'], { stdin });
	return { ...ended, changes: jsonLines(ended.stdout) };
}

beforeAll(async () => {
	const opened = await openStore({ folder: store });
	const other = { workflow: { id: 'w2', name: 'Other' } };
	await opened.commit({ records: [refund(5), refund(80), recordOf('notify', {}, other)] });
	await opened.close();
});

describe('agent-gates suggest', () => {
	it('drafts from the store a policy under which nothing would change', async () => {
		const { status, stdout, stderr } = await agentGates(['suggest', '--store', store]);
		expect([status, stderr]).toEqual([0, expect.stringContaining('Drafted from 3 calls.')]);
		const draft = folder.write('draft.json', stdout);
		expect(await agentGates(['replay', '--policy', draft, '--store', store])).toMatchObject({
			status: 0,
			stdout: '0 of 3 decisions would change.\n',
		});
	});

	it('drafts the same from an export', async () => {
		const { stdout: stdin } = await agentGates(['export', '--store', store]);
		expect(await agentGates(['suggest', '-'], { stdin })).toEqual(
			await agentGates(['suggest', '--store', store]),
		);
	});

	it('keeps to one workflow', async () => {
		const { stdout } = await agentGates(['suggest', '--store', store, '--workflow', 'w2']);
		expect(JSON.parse(stdout).tools.map(({ name }) => name)).toEqual(['notify']);
	});

	it('reports an item that it cannot use, and drafts from the rest', async () => {
		const stdin = asLines([{ hello: 1 }, refund(5)]);
		const { status, stdout, stderr } = await agentGates(['suggest', '-'], { stdin });
		expect([status, JSON.parse(stdout).tools.length]).toEqual([1, 1]);
		expect(stderr).toContain('Skipped line 1. It is neither an audit record nor a transcript');
	});

	it.each([
		[['-'], [], 'no past calls'],
		[['-'], [refund(5, { verdict: 'block' })], 'none is an example'],
		[['-', '--since', '1d'], [transcriptOf('Hi', ['a', {}, 'ok'])], 'apply to records'],
		[['-', '--store', store], [], 'not both'],
	])('prints no draft where it has no basis (%#)', async (args, items, message) => {
		expect(await agentGates(['suggest', ...args], { stdin: asLines(items) })).toEqual({
			status: 2,
			stdout: '',
			stderr: expect.stringContaining(message),
		});
	});
});

describe('agent-gates replay', () => {
	it('shows each change with its reasons, and a summary', async () => {
		const { status, stdout } = await agentGates(['replay', '--policy', upTo(50), '--store', store]);
		expect(status).toBe(1);
		expect(stdout).toMatch(/^allow -> block {2}refund .*\n {4}number.too-high at amount: 80 /);
		expect(stdout).toContain('2 of 3 decisions would change.\n  allow -> block: 2\n');
	});

	it('compares with what a log-only gate would have done', async () => {
		const flagged = { wouldBe: 'block', reasons: [{ code: 'number.too-high' }] };
		const { changes } = await replay(upTo(100), [refund(80, flagged), refund(900, flagged)]);
		expect(changes).toMatchObject([{ line: 1, was: 'block', verdict: 'allow' }]);
	});

	it('does not call a change what the record cannot show', async () => {
		const stopped = (code) =>
			refund(5, { verdict: 'block', wouldBe: undefined, reasons: [{ code }] });
		const records = ['receipt.missing', 'secrets.credential'].map(stopped);
		expect(await replay(upTo(100), records)).toMatchObject({
			status: 0,
			changes: [],
			stderr: expect.stringContaining('Not replayed: 2 decisions'),
		});
	});

	it('marks a change that rests on a redacted value', async () => {
		expect((await replay(upTo(100), [refund('[redacted]')])).changes[0].redacted).toBe(true);
	});

	it.each([
		['review', 'with', { evidence: { grounded: 'auto' } }],
		['block', 'without', {}],
	])('gives %s to a tool that became high risk, %s an evidence rule', async (verdict, _, rules) => {
		const policy = policyOf({ name: 'refund', risk: 'high', ...rules });
		expect((await replay(policy, [refund(5)])).changes).toMatchObject([{ verdict }]);
	});

	it('applies evidence rules to a transcript, with only the runs before each call', async () => {
		const policy = policyOf({ name: '*', evidence: { grounded: 'auto' } });
		const [close, find] = [
			['close', { id: 'TK-101' }, 'Closed'],
			['find', {}, [{ id: 'TK-101' }]],
		];
		const items = [transcriptOf('Hi', find, close), transcriptOf('Hi', close, find)];
		expect((await replay(policy, items)).changes).toMatchObject([
			{ line: 2, reasons: [{ code: 'evidence.ungrounded' }] },
		]);
	});
});

describe('a record that was judged by its node', () => {
	const mail = (fields) => recordOf('Send', { toEmail: 'ann@example.com' }, fields);
	const guards = [{ kind: 'email', domains: ['example.org'] }];
	const inLoop = { gate: 'protectTools' };

	it.each([
		['a next node', { wired: true }, {}],
		['a tool under a guard by role', inLoop, { guards, tools: [{ name: 'Send' }] }],
		['a tool that is decided by its effect', inLoop, { unlistedTools: { read: 'allow' } }],
	])('is not replayed for %s', async (_, fields, rules) => {
		const policy = folder.write('new.json', { version: 1, ...rules });

		const { changes, stderr } = await replay(policy, [mail(fields)]);

		expect([changes, stderr]).toEqual([[], expect.stringContaining('Not replayed: 1 decision')]);
	});

	it('is replayed where the policy states the roles', async () => {
		const policy = policyOf({ name: 'Send', guards, roles: { toEmail: 'recipient' } });

		expect((await replay(policy, [mail(inLoop)])).changes).toMatchObject([{ verdict: 'block' }]);
	});
});
