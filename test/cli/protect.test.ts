import { readFileSync } from 'node:fs';
import { mail, workflow } from '../workflows/build';
import { agentGates, scratchFolder } from './run-cli';

const { write } = scratchFolder();
const SAVED = workflow(
	'Agent > Mail',
	{ Mail: mail('={{ $json.output.to }}') },
	{ pinData: {}, tags: ['a'] },
);
const pretty = JSON.stringify(SAVED, null, 2);
const protect = (stdin: string, ...flags: string[]) =>
	agentGates(['protect', '-', ...flags], { stdin });
const codesIn = async (stdin: string) =>
	JSON.parse((await agentGates(['scan', '--json', '-'], { stdin })).stdout).findings.map(
		({ code }) => code,
	);

test('prints the workflow, tells what it did and what is left, and leaves the file alone', async () => {
	const file = write('mail.json', pretty);
	const { status, stdout, stderr } = await agentGates(['protect', file]);
	expect(status).toBe(0);
	expect(JSON.parse(stdout)).toMatchObject({ name: 'Test', pinData: {}, tags: ['a'] });
	expect(stderr).toMatch(
		/Done:\n {2}- "Check Mail" stands before "Mail"[^]*Left to decide:\n.*the model chooses the recipient[^]*--enforce/,
	);
	expect(readFileSync(file, 'utf8')).toBe(pretty);
});

test('only with --enforce does scan find nothing afterwards', async () => {
	expect(await codesIn((await protect(pretty)).stdout)).toEqual(['scan.gate-log-only']);
	expect(await codesIn((await protect(pretty, '--enforce')).stdout)).toEqual([]);
});

test('a second run prints the same, and says that there is nothing to change', async () => {
	const first = await protect(pretty);
	expect(await protect(first.stdout)).toMatchObject({
		stdout: first.stdout,
		stderr: expect.stringContaining('Nothing to change'),
	});
});

test.each([
	['a BOM and CRLF', `\ufeff${pretty.replaceAll('\n', '\r\n')}`],
	['UTF-16', Buffer.from(`\ufeff${pretty}`, 'utf16le')],
])('a file with %s gives the same', async (_name, content) => {
	expect(await agentGates(['protect', write('saved.json', content)])).toEqual(
		await protect(pretty),
	);
});

test("keeps the shape of the API's page", async () => {
	const one = JSON.parse((await protect(pretty)).stdout);
	expect(
		JSON.parse((await protect(JSON.stringify({ data: [SAVED], nextCursor: null }))).stdout),
	).toEqual({ data: [one], nextCursor: null });
});

test.each([
	['{ "version": 1 }', 'holds no n8n workflow'],
	[pretty.slice(0, 90), 'cannot be read as JSON'],
	[JSON.stringify({ ...SAVED, nodes: [null] }), 'no name or type for node 1'],
	[JSON.stringify({ ...SAVED, connections: [] }), 'lacks its list of nodes or its connections'],
	[
		pretty.replace('"name": "Mail"', '"name": "Cafe\u0301"').replace('"Mail"', '"Caf\u00e9"'),
		'encodes the accents of the name "Caf\u00e9" in two ways',
	],
])('prints no workflow for a file that it cannot use (%#)', async (content, cause) => {
	expect(await protect(content)).toEqual({
		status: 2,
		stdout: '',
		stderr: expect.stringContaining(cause),
	});
});
