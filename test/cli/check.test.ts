import { PassThrough } from 'node:stream';
import { agentGates, jsonLines, scratchFolder } from './run-cli';

const folder = scratchFolder();
const rules = {
	version: 1,
	tools: [
		{ name: 'refund', guards: [{ kind: 'number', argument: 'amount', max: 100 }] },
		{ name: 'cancel', evidence: { grounded: ['order_id'] } },
		{ name: 'read_file', guards: [{ kind: 'path', argument: 'path' }] },
	],
};
const policy = folder.write('policy.json', rules);
const refund = (amount) => ({ name: 'refund', args: { amount } });
const asLines = (...items) => items.map((item) => `${JSON.stringify(item)}\n`).join('');

async function check(stdin, args = ['tool-call', '--policy', policy]) {
	const { status, stdout } = await agentGates(['check', ...args, '--json'], { stdin });
	return { status, decisions: jsonLines(stdout) };
}

describe('agent-gates check', () => {
	it('ends with 0 when every call is allowed', async () => {
		expect(await check(asLines(refund(5)))).toMatchObject({
			status: 0,
			decisions: [{ index: 0, verdict: 'allow', reasons: [], call: refund(5) }],
		});
	});

	it('prints a decision per call, and goes on after an unreadable line', async () => {
		const two = { output: [refund(1), refund(500)] };
		const { status, decisions } = await check(`${asLines(two)}\n{"name":\n${asLines(refund(2))}`);
		expect(status).toBe(1);
		expect(decisions.map(({ index, verdict }) => [index, verdict])).toEqual([
			[0, 'allow'],
			[0, 'block'],
			[1, 'block'],
			[2, 'allow'],
		]);
		expect(decisions[2].reasons[0].message).toContain('line 3');
	});

	it("explains itself to a person, with the agent's text made safe", async () => {
		const items = folder.write('items.json', [refund(500), { name: 'a\u001b[2Jb', args: {} }]);
		const { stdout } = await agentGates(['check', 'tool-call', '--policy', policy, items]);
		expect(stdout).toContain('#0 block refund\n    number.too-high at amount: 500 is above');
		expect(stdout).toContain('#1 block a\\u001b[2Jb\n');
		expect(stdout).toMatch(/\n2 items: 2 block\n$/);
	});

	it('answers an item before the input ends', async () => {
		const [stdin, stdout] = [new PassThrough(), new PassThrough()];
		const ended = agentGates(['check', 'tool-call', '--policy', policy], { stdin, stdout });
		stdin.write(asLines(refund(5)));
		const answer = await new Promise((resolve) => stdout.once('data', resolve));
		expect(String(answer)).toBe('#0 allow refund\n');
		stdin.end();
		expect((await ended).status).toBe(0);
	});

	it('passes everything in log-only mode', async () => {
		const watching = folder.write('watching.json', { ...rules, mode: 'log-only' });
		const passed = { verdict: 'allow', enforced: false, wouldBe: 'block' };
		expect(
			await check(`${asLines(refund(500))}oops`, ['tool-call', '--policy', watching]),
		).toMatchObject({ status: 0, decisions: [passed, passed] });
	});

	it('keeps a file tool away from the policy', async () => {
		const read = (path) => ({ name: 'read_file', args: { path } });
		const { decisions } = await check(asLines(read(policy), read(`${folder.path}/notes.txt`)));
		expect(decisions.map(({ verdict }) => verdict)).toEqual(['block', 'allow']);
	});

	it('checks evidence against the runs in the item', async () => {
		const item = (id) => ({
			output: { name: 'cancel', args: { order_id: id } },
			intermediateSteps: [
				{ action: { tool: 'find_orders', toolInput: {} }, observation: '[{"id":"ORD-17"}]' },
			],
		});
		const args = ['evidence', '--policy', policy];
		const { decisions } = await check(asLines(item('ORD-17'), item('ORD-18')), args);
		expect(decisions.map(({ reasons }) => reasons[0]?.code)).toEqual([
			undefined,
			'evidence.ungrounded',
		]);
	});

	it('checks a counter-position without a policy', async () => {
		const { status, decisions } = await check(asLines(refund(5)), ['counter-position']);
		expect([status, decisions[0].verdict]).toEqual([1, 'block']);
	});

	it('reads the field and the size that it is given', async () => {
		const large = asLines({ reply: { name: 'cancel', args: { note: 'a'.repeat(2 ** 20) } } });
		const args = ['tool-call', '--policy', policy, '--field', 'reply'];
		expect((await check(large, args)).decisions[0].reasons[0].code).toBe('proposal.too-large');
		expect((await check(large, [...args, '--max-proposal-size', '2'])).status).toBe(0);
	});

	it('reads a policy that was saved as UTF-16', async () => {
		const wide = folder.write(
			'wide.json',
			Buffer.from(`\ufeff${JSON.stringify(rules)}`, 'utf16le'),
		);
		expect((await check(asLines(refund(5)), ['tool-call', '--policy', wide])).status).toBe(0);
	});

	it('says so when there is no item', async () => {
		expect((await agentGates(['check', 'evidence'])).stderr).toContain('no items');
	});

	it.each([
		['no gate', [], 'Name the gate first'],
		['no policy', ['tool-call'], 'Add --policy FILE'],
		['a missing policy', ['evidence', '--policy', 'none.json'], 'there is no such file'],
		['a folder of items', ['evidence', folder.path], 'it is a folder'],
		['a size that is no number', ['evidence', '--max-proposal-size', 'big'], 'number of MB'],
		['a field that is no path', ['evidence', '--field', 'a..b'], 'takes a path'],
		[
			'a misspelt policy',
			['evidence', '--policy', folder.write('bad.json', { version: 1, tols: [] })],
			'Did you mean "tools"?',
		],
	])('ends with 2 and a message for %s', async (_, args, message) => {
		const stderr = expect.stringContaining(message);
		expect(await agentGates(['check', ...args])).toEqual({ status: 2, stdout: '', stderr });
	});

	it.each([
		['```json\n{ "version": 1 }\n```', 'Markdown fence'],
		['// rules\n{ "version": 1 }', 'no comments'],
		['{ “version”: 1 }', 'straight double quotes'],
		['{\n\u00a0 "version": 1 }', 'a no-break space (line 2, column 1)'],
		['{ "version": NaN }', 'JSON has no NaN'],
		['{ "version": -Infinity }', 'JSON has no -Infinity'],
		['{ "version": 1, "evidence": { "checkClaims": False } }', 'JSON has no False'],
		['version: 1\ntools: []\n', 'YAML is not read'],
		['---\nversion: 1\n', 'YAML is not read'],
		['{ version: 1 }', 'keys in double quotes'],
		['{ "version": 1,\n}', 'a comma follows the last entry (line 2'],
	])('names the slip in the policy %j', async (text, cause) => {
		const argv = ['check', 'evidence', '--policy', folder.write('slip.json', text)];
		expect((await agentGates(argv)).stderr).toContain(cause);
	});

	it('does not wait for a keyboard', async () => {
		const stdin = Object.assign(new PassThrough(), { isTTY: true });
		expect((await agentGates(['check', 'evidence'], { stdin })).status).toBe(2);
	});
});
