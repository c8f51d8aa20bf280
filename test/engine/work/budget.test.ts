import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { readProposals } from '../../../src/core/proposal';
import { checkItem } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';
import * as thread from '../../../src/engine/work/thread';
import { describeHost } from '../../../src/store/host';

jest.mock('../../../src/engine/work/thread', () => ({
	runAside: jest.fn(jest.requireActual('../../../src/engine/work/thread').runAside),
}));
beforeEach(() => jest.mocked(thread.runAside).mockClear());

/** The reason codes of each call of one item. */
async function codesOf(tool, values) {
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'tool', ...tool }] });
	const item = { tool_calls: values.map((value) => ({ name: 'tool', args: { value } })) };
	const decisions = await checkItem('tool-call', item, policy, { host: describeHost() });
	return decisions.map(({ reasons }) => reasons.map(({ code }) => code));
}
const guard = (entry) => ({ guards: [{ argument: 'value', ...entry }] });
const insert = `INSERT INTO t (a, b) VALUES ${"(1, 'Ada'), ".repeat(4000)}(1, 'a')`;

describe('a large check', () => {
	it.each(['postgres', 'mysql'])(
		'runs on another thread, with the same verdict (%s)',
		async (dialect) => {
			const tool = guard({ kind: 'sql', dialect, allow: ['insert'] });
			expect(await codesOf(tool, [insert, `${insert}; DROP TABLE t`])).toEqual([[], ['sql.write']]);
			expect(thread.runAside).toHaveBeenCalledTimes(2);
		},
	);

	it('follows links there too', async () => {
		const root = realpathSync(mkdtempSync(`${tmpdir()}/budget-`));
		symlinkSync('/usr', `${root}/link`);
		const paths = [...Array(400).fill(`${root}/${'a'.repeat(50)}`), `${root}/link/a`];
		const codes = await codesOf(guard({ kind: 'path', roots: [root] }), [paths]);
		rmSync(root, { recursive: true });
		expect(codes).toEqual([['path.outside']]);
		expect(thread.runAside).toHaveBeenCalled();
	});

	it('applies a schema there, also one whose pattern runs out of time', async () => {
		const tool = (pattern) => ({ schema: { properties: { value: { pattern } } } });
		const long = 'a'.repeat(400_000);
		expect(await codesOf(tool('^a+$'), [long, `${long}!`])).toEqual([[], ['schema.invalid']]);
		expect(await codesOf(tool('^(?=(a+)+$)'), [`${'a'.repeat(50)}!`])).toEqual([
			['schema.unusable'],
		]);
		expect(thread.runAside).toHaveBeenCalledTimes(3);
	});

	it('blocks if that thread fails', async () => {
		jest.mocked(thread.runAside).mockRejectedValueOnce(new Error('no threads'));
		expect(await codesOf(guard({ kind: 'sql', allow: ['insert'] }), [insert])).toEqual([
			['gate.error'],
		]);
	});
});

describe("an item's budget", () => {
	// A comment is counted like any other text, and is quick to parse.
	const half = `SELECT 1 /* ${'a '.repeat(170_000)}*/`;
	const tool = guard({ kind: 'sql', onFail: 'review' });

	it('is shared by its calls, which are all blocked past it', async () => {
		const over = ['work.exceeded'];
		expect(await codesOf(tool, ['SELECT 1', half, half, 'SELECT 1'])).toEqual([
			over,
			over,
			over,
			over,
		]);
	});

	it('is shared by its guards, and starts afresh for the next item', async () => {
		expect(await codesOf({ guards: [...tool.guards, ...tool.guards] }, [half])).toEqual([
			['work.exceeded'],
		]);
		expect(await codesOf(tool, [half])).toEqual([[]]);
	});
});

it.each([
	['in a text', '{"a":1} '.repeat(20_000)],
	['in a list', Array(20_000).fill({ a: 1 })],
])('refuses an output with very many objects %s, unless the size limit is raised', (_, output) => {
	expect(readProposals({ output })).toMatchObject([{ finding: { code: 'proposal.too-large' } }]);
	expect(readProposals({ output }, { maxBytes: 2 ** 22 })).toMatchObject([{ kind: 'reply' }]);
});
