import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT, run } from '../../scripts/setup/command';
import { installPackage, packPackage } from '../../scripts/setup/package';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const node20 = process.env.PATH.split(path.delimiter)
	.map((folder) => path.join(folder, 'node'))
	.find((node) => /^v20\.(19|[2-9]\d)\./.test(spawnSync(node, ['--version']).stdout ?? ''));

let scratch, project;
beforeAll(async () => {
	scratch = fs.mkdtempSync(path.join(tmpdir(), 'agent-gates-packed-'));
	project = path.resolve(await installPackage(await packPackage(), scratch), '../..');
	for (const name of ['@langchain', '@openai', 'ai', 'zod']) {
		fs.symlinkSync(path.join(ROOT, 'node_modules', name), path.join(project, 'node_modules', name));
	}
});
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

/** The lines that a program prints, in a project that has the packed package and no n8n. */
async function linesOf(file, source, node = process.execPath) {
	fs.writeFileSync(path.join(project, file), source);
	const env = { PATH: process.env.PATH, HOME: scratch };
	return (await run(node, [file], { cwd: project, env })).trim().split('\n');
}

describe.each([process.execPath, node20].filter(Boolean))('on %s', (node) => {
	const NAMES = '{ protectAll, ConstraintViolation }';
	const program = `
		const guards = { sql: { kind: 'sql', dialect: 'postgres' }, shell: { kind: 'shell', programs: ['ls'] } };
		const tools = Object.entries(guards).map(([name, guard]) => ({ name, guards: [{ ...guard, argument: 'text' }] }));
		const tell = (error) => error instanceof ConstraintViolation && error.decision.verdict;
		protectAll({ sql: () => 'ran', shell: () => 'ran' }, { policy: { version: 1, tools } }).then(async ({ sql, shell }) => {
			for (const [tool, text] of [[sql, 'SELECT 1'], [sql, 'DELETE FROM t'], [shell, 'ls'], [shell, 'pwd; whoami']]) {
				console.log(await tool({ text }).catch(tell));
			}
		});`;

	test.each([
		['import', 'main.mjs', `import ${NAMES} from 'n8n-nodes-agent-gates';`],
		['require', 'main.cjs', `const ${NAMES} = require('n8n-nodes-agent-gates');`],
	])('%s gives a library that decides calls', async (_how, file, loading) => {
		expect(await linesOf(file, loading + program, node)).toEqual(['ran', 'block', 'ran', 'block']);
	});
});

test("the policy's schema can be required, but neither the package's insides nor n8n", async () => {
	const names = [
		'n8n-nodes-agent-gates/policy.schema.json',
		'n8n-nodes-agent-gates/dist/src/base/text.js',
		'n8n-workflow',
	];
	const source = `for (const name of ${JSON.stringify(names)}) {
		try { console.log(typeof require(name)); } catch ({ code }) { console.log(code); }
	}`;

	expect(await linesOf('paths.cjs', source)).toEqual([
		'object',
		'ERR_PACKAGE_PATH_NOT_EXPORTED',
		'MODULE_NOT_FOUND',
	]);
});

test('the types of tools are preserved, in both kinds of module', async () => {
	const files = ['consumer.mts', 'consumer.cts'];
	for (const file of files)
		fs.writeFileSync(path.join(project, file), read('test/library/consumer.ts.txt'));
	const types = ['--typeRoots', path.join(ROOT, 'node_modules/@types'), '--types', 'node'];
	const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023', ...types];

	const { stdout, status } = spawnSync(
		process.execPath,
		[require.resolve('typescript/bin/tsc'), ...flags, ...files],
		{ cwd: project, encoding: 'utf8' },
	);

	expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('the LangChain example refunds only after a lookup, and only within its limit', async () => {
	expect(await linesOf('langchain.mjs', read('examples/langchain.mjs'))).toEqual([
		expect.stringMatching(/^refund: .*not run.*get_order/),
		'get_order: {"order_id":"A1001","total":40}',
		expect.stringMatching(/^refund: .*not run.*amount/),
		'refund: Refunded 40 for A1001.',
	]);
});

test("the sample for Vercel's AI SDK refunds only after a lookup that streams", async () => {
	expect(await linesOf('vercel-ai.mjs', read('examples/vercel-ai.mjs'))).toEqual([
		expect.stringMatching(/^refund: .*not run.*A1001/),
		'get_order: {"order_id":"A1001","total":40}',
		'refund: "Refunded A1001."',
	]);
});

test("the sample for OpenAI's Agents SDK blocks, reviews and allows", async () => {
	expect(await linesOf('openai-agents.mjs', read('examples/openai-agents.mjs'))).toEqual([
		expect.stringMatching(/not run.*amount/),
		'Refunded 150.',
		'Refunded 40.',
	]);
});

const samples = [...read('docs/library.md').matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);

test.each(samples)('sample %# of the docs prints what its comments say', async (sample) => {
	const promised = [...sample.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => line);

	expect(await linesOf('sample.mjs', sample)).toEqual(promised);
});
