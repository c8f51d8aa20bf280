import { normalize } from '../../../base/text';

/** A dotted name without its quotes, such as `['public', 'users']`. */
export type SqlName = readonly string[];

const NOT_ASCII = /[^ -~]/;

/** Lower case for permitting a name. Only A to Z fold, as no database folds less. */
export function lower(name: string): string {
	return NOT_ASCII.test(name)
		? name.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
		: name.toLowerCase();
}

/** For refusing a name: some collations ignore case, accents, width and trailing spaces. */
export function loose(name: string): string {
	const plain = NOT_ASCII.test(name) ? normalize(name, 'NFKD').replace(/[\p{M}\p{C}]/gu, '') : name;
	return plain.toUpperCase().toLowerCase().trimEnd();
}

export function lastPart(name: SqlName): string {
	return name.at(-1) ?? '';
}

/** Tests a word against a list whose entries may end in `*`. */
export function wordList(entries: readonly string[]): (word: string) => boolean {
	const exact = new Set(entries);
	const prefixes = entries.filter((entry) => entry.endsWith('*')).map((stem) => stem.slice(0, -1));
	return (word) => exact.has(word) || prefixes.some((prefix) => word.startsWith(prefix));
}

/** A name as a guard's list takes it. Quoted where it must be, so that a table named `*` is no wildcard. */
export function nameEntry(name: SqlName): string {
	const quoted = (part: string) => `"${part.replaceAll('"', '""')}"`;
	return name.map((part) => (/^[a-z_][a-z\d_]*$/.test(part) ? part : quoted(part))).join('.');
}
