import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { COMMANDS } from '../../src/cli/commands';
import { checkItem } from '../../src/engine/check';
import { loadPolicy } from '../../src/engine/load-policy';
import { declaredCodes, generate, PAGE } from '../../scripts/reason-codes';
import { captured, found, JSON_SAMPLE, PAGES, ROOT } from './support';

const codes = declaredCodes(ROOT).map(([code]) => code);
const readJson = (name) => JSON.parse(readFileSync(join(ROOT, name), 'utf8'));

/** Every link into the project, with its file as a path from the root. */
const links = found(/\]\((?!https?:)([^)\s]+)\)/g).map(([page, link]) => {
	const [target, anchor] = link.split('#');
	return { page, file: target ? join(dirname(page), target) : page, anchor };
});

/** The anchors that GitHub makes of a page's headings. */
const anchorsOf = (text) =>
	captured(text.replace(/^```.*?^```/gms, ''), /^#+ (.+)$/gm).map((heading) =>
		heading
			.toLowerCase()
			.replace(/[^\p{L}\p{N} _-]/gu, '')
			.replaceAll(' ', '-'),
	);

/** The names that stand in none of a page's code spans. */
function absentFrom(page, names) {
	const spans = captured(PAGES.get(page).replace(/^```.*?^```/gms, ''), /`([^`]+)`/g);
	const words = new Set(spans.flatMap((span) => span.split(/[^\w$:-]+/)));
	return [...new Set(names)].filter((name) => !words.has(name));
}

const keysIn = (schema) =>
	schema && typeof schema === 'object'
		? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)]
		: [];

test('the page of reason codes is current: run `npm run reason-codes` if not', () => {
	expect(readFileSync(PAGE, 'utf8')).toBe(generate(ROOT));
});

test('no reason code is declared twice', () => {
	expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
});

test.each(
	found(JSON_SAMPLE).filter(
		([, json]) =>
			/"version"/.test(json) &&
			/"(tools|guards|evidence)"/.test(json) &&
			!/"kind": "decision"/.test(json),
	),
)('a sample policy in %s loads, with its examples', async (_page, json) => {
	await expect(loadPolicy(json)).resolves.toMatchObject({ document: { version: 1 } });
});

test("the README's queries get the verdicts that it shows", async () => {
	const text = PAGES.get('README.md');
	const policy = await loadPolicy(captured(text, JSON_SAMPLE)[0]);
	const rows = [...text.matchAll(/^\| `(.+)` +\| (allow|review|block) +\|$/gm)];

	const calls = rows.map(([, query]) => ({ name: 'run_sql', args: { query } }));
	const decisions = await Promise.all(calls.map((call) => checkItem('tool-call', call, policy)));
	const verdicts = decisions.map(([{ verdict }]) => verdict);

	expect(rows).not.toHaveLength(0);
	expect(verdicts).toEqual(rows.map(([, , verdict]) => verdict));
});

test('the README installs the tarball of this version', () => {
	const { name, version } = readJson('package.json');

	expect(captured(PAGES.get('README.md'), /\.\/(\S+\.tgz)/g)).toEqual([`${name}-${version}.tgz`]);
});

test('every link to a file of the project leads somewhere', () => {
	expect(links.length).toBeGreaterThan(0);
	expect(links.filter(({ file }) => !existsSync(join(ROOT, file)))).toEqual([]);
});

test('every anchor leads to a heading', () => {
	const anchored = links.filter(({ anchor }) => anchor !== undefined);

	expect(anchored.length).toBeGreaterThan(0);
	expect(
		anchored.filter(({ file, anchor }) => !anchorsOf(PAGES.get(file) ?? '').includes(anchor)),
	).toEqual([]);
});

test("the README's manual lists every page", () => {
	const [, manual] = PAGES.get('README.md').split('## Manual');

	const unlisted = [...PAGES.keys()].filter((name) => !manual.includes(`](${name})`));

	expect(unlisted).toEqual(['README.md']);
});

test('the page of the command names every command', () => {
	expect(absentFrom('docs/command.md', Object.keys(COMMANDS))).toEqual([]);
});

test("the page of the policy names every key of the policy's schema", () => {
	const keys = keysIn(readJson('policy.schema.json'));

	expect(keys).toContain('maxAgeSeconds');
	expect(absentFrom('docs/policy.md', keys)).toEqual([]);
});

test('the page on development names every script', () => {
	const scripts = Object.keys(readJson('package.json').scripts);

	expect(absentFrom('docs/development.md', scripts)).toEqual([]);
});
