import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(__dirname, '../..');

/** Each page's text, by its path from the root. */
export const PAGES = new Map(
	globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT }).map((name) => [
		name,
		readFileSync(join(ROOT, name), 'utf8'),
	]),
);

/** The first group of each match. */
export const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, group]) => group);

/** The same on every page, as `[page, group]`. */
export const found = (pattern) =>
	[...PAGES].flatMap(([name, text]) => captured(text, pattern).map((group) => [name, group]));

export const JSON_SAMPLE = /^```json\n(.*?)^```/gms;
