import type { Dialect } from '../dialect';
import { lower, type SqlName } from '../names';

interface Part {
	text: string;
	quoted: boolean;
}

/** A name as a policy lists it: `users`, `sales.*`, `"Order Items"`, `[dbo].[Users]`. */
export type NameEntry = readonly Part[];

const PART = / *(?:"((?:[^"]|"")+)" *|`([^`]+)` *|\[([^\]]+)\] *|([^."`[\]]+))(\.|$)/y;

export function parseNameEntry(typed: string): NameEntry | undefined {
	const parts: Part[] = [];
	PART.lastIndex = 0;
	for (let match = PART.exec(typed); match; match = PART.exec(typed)) {
		const [, doubleQuoted, backticked, bracketed, bare, dot] = match;
		const quoted = doubleQuoted?.replaceAll('""', '"') ?? backticked ?? bracketed;
		parts.push({ text: quoted ?? bare.trim(), quoted: quoted !== undefined });
		if (!dot) return parts;
	}
	return undefined;
}

export function parseEntries(list: readonly string[] = []): NameEntry[] {
	return list.map(parseNameEntry).filter((entry) => entry !== undefined);
}

export function isWildcard({ text, quoted }: Part): boolean {
	return text === '*' && !quoted;
}

/** Whether an entry permits exactly this name. */
export function permits(entry: NameEntry, name: SqlName, dialect: Dialect): boolean {
	const matches = (part: Part, actual: string) => {
		if (isWildcard(part) || part.text === actual) return true;
		// PostgreSQL's parser has folded the query's names, so a capital there was quoted.
		if (dialect === 'postgres') return !part.quoted && lower(part.text) === actual;
		return lower(part.text) === lower(actual);
	};
	return entry.length === name.length && entry.every((part, index) => matches(part, name[index]));
}
