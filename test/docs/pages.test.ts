import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkItem } from '../../src/engine/check';
import { loadPolicy } from '../../src/engine/load-policy';
import { declaredCodes, generate, PAGE } from '../../scripts/reason-codes';

const ROOT = join(__dirname, '../..');
const pages = globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT }).map((name) => ({
	name,
	text: readFileSync(join(ROOT, name), 'utf8'),
}));
const codes = declaredCodes(ROOT).map(([code]) => code);

const found = (pattern) =>
	pages.flatMap(({ name, text }) => [...text.matchAll(pattern)].map(([, match]) => [name, match]));

test('the page of reason codes is current: run `npm run reason-codes` if not', () => {
	expect(readFileSync(PAGE, 'utf8')).toBe(generate(ROOT));
});

test('no reason code is declared twice', () => {
	expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test.each(
	found(/^```json\n(.*?)^```/gms).filter(
		([, json]) =>
			/"version"/.test(json) &&
			/"(tools|guards|evidence)"/.test(json) &&
			!/"kind": "decision"/.test(json),
	),
)('a sample policy in %s loads, with its examples', async (_page, json) => {
	await expect(loadPolicy(json)).resolves.toMatchObject({ document: { version: 1 } });
});

test("the README's queries get the verdicts that it shows", async () => {
	const { text } = pages.find(({ name }) => name === 'README.md');
	const policy = await loadPolicy(/^```json\n(.*?)^```/ms.exec(text)[1]);
	const rows = [...text.matchAll(/^\| `(.+)` +\| (allow|review|block) +\|$/gm)];

	const calls = rows.map(([, query]) => ({ name: 'run_sql', args: { query } }));
	const decisions = await Promise.all(calls.map((call) => checkItem('tool-call', call, policy)));
	const verdicts = decisions.map(([{ verdict }]) => verdict);

	expect(rows).not.toHaveLength(0);
	expect(verdicts).toEqual(rows.map(([, , verdict]) => verdict));
});

test('every link to a file of the project leads somewhere', () => {
	const links = found(/\]\((?!https?:|#)([^)#\s]+)[^)\s]*\)/g);

	expect(links.length).toBeGreaterThan(0);
	expect(links.filter(([page, link]) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});
