import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { proposal } from '../../support';
import { AWKWARD_TEXT, DECLINED, NO_ALERTS, alertsFor, codesOf, useExample } from './use-example';

const example = useExample('file-write');

const inFolder = (name) => `${example.stage.folder}/${name}`;
const write = (file, content = 'Call the supplier.') =>
	proposal('write_file', { path: file, content });

test('a file gets exactly the name and the content that were checked', async () => {
	const file = inFolder('{{ 6 * 7 }} $& [a]* %2e é.md');

	await example.chat([write(file, `${AWKWARD_TEXT}\r\n`)]);

	expect(fs.readFileSync(file, 'utf8')).toBe(`${AWKWARD_TEXT}\r\n`);
	expect(example.alerts()).toEqual(NO_ALERTS);
});

test('of several files in one answer, each allowed one gets its own content', async () => {
	const files = ['first.md', 'second.sh', 'third.md'].map(inFolder);

	await example.chat([`[${files.map((file) => write(file, path.basename(file)))}]`]);

	const contents = files.map((file) => fs.existsSync(file) && fs.readFileSync(file, 'utf8'));
	expect(contents).toEqual(['first.md', false, 'third.md']);
});

test.each([
	['outside the folder', '../escaped.md', undefined, 'path.outside'],
	['of another type', 'run.sh', undefined, 'text.not-allowed'],
	[
		'that holds a secret',
		'keys.md',
		['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'].join('_'),
		'secrets.credential',
	],
])('a file %s is not written, and is reported', async (_what, name, content, code) => {
	const execution = await example.chat([write(inFolder(name), content)]);

	const [stopped] = execution.json('Enforce Tool Call', 2);
	expect(codesOf(stopped)).toContain(code);
	expect(fs.existsSync(inFolder(name))).toBe(false);
	expect(execution.response.body).toEqual(DECLINED);
	expect(example.alerts()).toEqual(alertsFor(stopped));
});

test('a link does not lead a write out of the folder', async () => {
	const link = inFolder(randomUUID());
	fs.symlinkSync('..', link);

	const execution = await example.chat([write(`${link}/linked.md`)]);

	expect(codesOf(execution.json('Enforce Tool Call', 2)[0])).toContain('path.outside');
	expect(fs.existsSync(inFolder('../linked.md'))).toBe(false);
});
