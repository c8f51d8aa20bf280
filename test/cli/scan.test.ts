import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { mail, post, workflow } from '../workflows/build';
import { agentGates, scratchFolder } from './run-cli';

const { path, write } = scratchFolder();
const OPEN = workflow('Agent > Post');
const CLEAN = workflow('Agent > Enforce > Post');
const pretty = JSON.stringify(OPEN, null, 2);
const scan = (...args: string[]) => agentGates(['scan', ...args]);

test('names the file, line, nodes and fix, and exits with 1', async () => {
	const file = write('open.json', pretty);
	const line = pretty.split('\n').findIndex((text) => text.includes('"name": "Post"')) + 1;
	const { status, stdout } = await scan(file);
	expect(status).toBe(1);
	expect(stdout).toContain(`${file}:${line}: scan.ungated-path in "Test"`);
	expect(stdout).toMatch(/Path: Agent → Post\n +Fix: Put Enforce Tool Call/);
});

test('exits with 0 when nothing is found, or only what is ignored', async () => {
	expect(await scan(write('clean.json', CLEAN))).toEqual({
		status: 0,
		stdout: 'No findings in 1 workflow.\n',
		stderr: '',
	});
	expect((await scan('--ignore', 'scan.ungated-path', write('open.json', OPEN))).status).toBe(0);
});

test('--min-severity leaves out what is less grave, in the report and the exit status', async () => {
	const given = { Fixed: mail('team@example.com'), Chosen: mail('={{ $json.output }}') };
	const both = write('both.json', workflow('Agent > Fixed, Agent > Chosen', given));
	const found = async (...args: string[]) =>
		JSON.parse((await scan('--json', both, ...args)).stdout).findings.map(
			(one) => `${one.node} ${one.severity}`,
		);
	expect(await found()).toEqual(['Fixed medium', 'Chosen high']);
	expect(await found('--min-severity', 'High')).toEqual(['Chosen high']);
	expect((await scan('--min-severity', 'high', write('open.json', OPEN))).status).toBe(0);
	const { results } = JSON.parse((await scan('--format', 'sarif', both)).stdout).runs[0];
	expect(results.map(({ level }) => level)).toEqual(['warning', 'error']);
});

test.each([
	["the command line's list", [CLEAN, OPEN]],
	["the API's page", { data: [OPEN], nextCursor: null }],
	["the editor's clipboard", { nodes: OPEN.nodes, connections: OPEN.connections }],
	[
		'a published version behind a clean draft',
		{ ...CLEAN, versionId: 'b', activeVersion: { ...OPEN, versionId: 'a' } },
	],
	['a BOM and CRLF', `\ufeff${pretty.replaceAll('\n', '\r\n')}`],
	['UTF-16', Buffer.from(`\ufeff${pretty}`, 'utf16le')],
])('reads %s', async (_name, content) => {
	const { findings } = JSON.parse((await scan('--json', write('shape.json', content))).stdout);
	expect(findings).toMatchObject([{ code: 'scan.ungated-path', path: ['Agent', 'Post'] }]);
});

test('reads standard input', async () => {
	expect((await agentGates(['scan', '-'], { stdin: pretty })).status).toBe(1);
});

test('in a folder, skips other JSON, and goes on past a broken file with status 2', async () => {
	mkdirSync(join(path, 'all/deep'), { recursive: true });
	write('all/policy.json', { version: 1 });
	write('all/deep/OPEN.JSON', OPEN);
	write('all/cut.json', pretty.slice(0, 90));
	const { status, stdout, stderr } = await scan(join(path, 'all'));
	expect(status).toBe(2);
	expect(stdout).toContain('1 finding in 1 workflow.');
	expect(stderr).toMatch(/^agent-gates: .*cut\.json: It cannot be read as JSON.*\n$/);
});

test.each([
	[{ version: 1 }, 'holds no n8n workflow'],
	[{ nodes: OPEN.nodes }, 'lacks its list of nodes or its connections'],
	[{ ...OPEN, nodes: [...OPEN.nodes, OPEN.nodes[0]] }, 'two nodes named "Agent"'],
	[{ ...OPEN, nodes: [null] }, 'no name or type for node 1'],
	['['.repeat(100_000), 'levels deep'],
	['\n', 'it is empty'],
	[
		pretty.replace('"name": "Post"', '"name": "Cafe\u0301"').replace('"Post"', '"Caf\u00e9"'),
		'encodes the accents of the name "Caf\u00e9" in two ways',
	],
])('never calls a file clean that it cannot use (%#)', async (content, cause) => {
	expect(await scan(write('bad.json', content))).toEqual({
		status: 2,
		stdout: '',
		stderr: expect.stringContaining(cause),
	});
});

test.each([
	[[]],
	[['--format', 'xml', '-']],
	[['--ignore', 'scan.typo', '-']],
	[['--min-severity', 'grave', '-']],
	[['--json', '--format', 'sarif', '-']],
])('refuses the usage %j', async (args) => {
	expect(await scan(...args)).toMatchObject({
		status: 2,
		stderr: expect.stringContaining('--help'),
	});
});

test("a node's name stays text in a terminal and in SARIF", async () => {
	const name = '[a](b){0}\u001b';
	const file = write('a b#.json', workflow(`Agent > ${name}`, { [name]: post() }));
	expect((await scan(file)).stdout).not.toContain('\u001b');

	const { version, runs } = JSON.parse((await scan('--format', 'sarif', file)).stdout);
	const [{ ruleId, message, locations }] = runs[0].results;
	expect(version).toBe('2.1.0');
	expect(runs[0].tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
	expect(message.text).toContain('\\[a\\](b){{0}}');
	expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/\/a%20b%23\.json$/);
});
