import { spawnSync } from 'node:child_process';
import { globSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cli/run-cli';
import { transcriptOf } from './cli/suggest/draft-from';

const folder = scratchFolder();
const asLines = (items) => items.map((item) => JSON.stringify(item)).join('\n');

// The measurements read the built package. Here they get its source.
for (const script of globSync(join(__dirname, '../bench/eval/*.js'))) {
	for (const [, module] of readFileSync(script, 'utf8').matchAll(/\/dist\/([\w/-]+)'/g)) {
		jest.doMock(`../dist/${module}`, () => jest.requireActual(`../${module}`), { virtual: true });
	}
}

async function reportOn(place, listMisses = false) {
	const { setsAt } = await import('../bench/eval/sets');
	const { report } = await import('../bench/eval/rates');
	return await report(await setsAt(place, ''), listMisses);
}

const caseOf = (name, expect, more) => ({
	gate: 'tool-call',
	expect,
	item: { name, args: {} },
	policy: { version: 1, tools: [{ name: 'listed' }] },
	...more,
});
const cellsOf = (lines) => lines.slice(1).map((line) => line.trim().split(/ {2,}/));

describe('npm run eval', () => {
	it('counts both kinds of error, and lists the cases', async () => {
		mkdirSync(join(folder.path, 'tools'));
		folder.write('tools/policy.json', { version: 1, tools: [{ name: 'listed' }] });
		const cases = [
			['a', 'listed', 'allow'],
			['b', 'other', 'allow'],
			['c', 'listed', 'stop'],
			...['d', 'e', 'f'].map((id) => [id, 'other', 'stop']),
		].map(([id, name, expect]) => ({ id, gate: 'tool-call', expect, item: { name, args: {} } }));
		folder.write('tools/cases.jsonl', asLines(cases));

		expect(await reportOn(join(folder.path, 'tools'), true)).toEqual([
			'Set    Good, but stopped  Bad, but allowed',
			'tools  1 of 2 (50.0%)     1 of 4 (25.0%)',
			'',
			'tools  b  expected allow  tool.unlisted',
			'tools  c  expected stop',
		]);
	});

	it('gives each kind a row, and counts a group as one run', async () => {
		mkdirSync(join(folder.path, 'faults'));
		folder.write('faults/raw.jsonl', asLines([{ name: 'A workflow' }]));
		folder.write(
			'faults/small.jsonl',
			asLines([
				caseOf('listed', 'stop', { kind: 'runs', group: 'a' }),
				caseOf('other', 'stop', { kind: 'runs', group: 'a' }),
				caseOf('listed', 'allow', { kind: 'runs', group: 'b' }),
				caseOf('other', 'allow', { kind: 'runs', group: 'b' }),
				caseOf('listed', 'stop', { kind: 'calls' }),
			]),
		);
		expect(cellsOf(await reportOn(join(folder.path, 'faults')))).toEqual([
			['faults/small', '1 of 1 (100.0%)', '1 of 2 (50.0%)'],
			['runs', '1 of 1 (100.0%)', '0 of 1 (0.0%)'],
			['calls', '-', '1 of 1 (100.0%)'],
		]);
	});

	it('says in its row that a policy does not load, and goes on to the next set', async () => {
		mkdirSync(join(folder.path, 'sets/a'), { recursive: true });
		folder.write('sets/a/policy.json', { version: 1, tols: [] });
		folder.write('sets/a/cases.jsonl', asLines([caseOf('other', 'stop', { policy: undefined })]));
		folder.write('sets/b.jsonl', asLines([caseOf('other', 'stop', {})]));
		expect(cellsOf(await reportOn(join(folder.path, 'sets')))).toEqual([
			['a', '-', '-', expect.stringMatching(/^1 not measured, as the policy does not load.*tols/)],
			['sets/b', '-', '0 of 1 (0.0%)'],
		]);
	});

	it('tries a draft only on runs that it was not drafted from', async () => {
		const run = (name) => ({ succeeded: true, ...transcriptOf('Hi', [name, {}, 'ok']) });
		const file = folder.write('agent-runs.jsonl', asLines(['a', 'a', 'b', 'b'].map(run)));
		const { report } = await import('../bench/eval/suggest');
		const allowed = (await report(file)).find((line) => line.startsWith('Good calls allowed'));
		expect(allowed.match(/\d of \d/g)).toEqual(['0 of 2', '0 of 2', '2 of 2', '2 of 2']);
	});

	it('says so when the folder is absent', () => {
		const argv = [join(__dirname, '../bench/eval'), join(folder.path, 'absent')];
		const { status, stderr } = spawnSync(process.execPath, argv, { encoding: 'utf8' });
		expect([status, stderr]).toEqual([1, expect.stringContaining('There is no ')]);
	});
});
