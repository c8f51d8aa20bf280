import type { Finding } from '../../../../base/finding';
import { quote } from '../../../../base/text';
import { STORE_TABLE_PREFIX } from '../../kind';
import type { Dialect, Vocabulary } from '../dialect';
import type { SqlFacts, TableUse } from '../facts';
import { lastPart, loose, lower, wordList, type SqlName } from '../names';
import { reasons } from '../reasons';
import { isWildcard, parseEntries, permits, type NameEntry } from './entries';

interface TableOptions {
	dialect: Dialect;
	tables?: string[];
	denyColumns?: string[];
}

export function tableRule({ dialect, tables, denyColumns }: TableOptions, vocabulary: Vocabulary) {
	const listed = parseEntries(tables);
	const namedInFull = listed.filter((entry) => !entry.some(isWildcard));
	const denied = parseEntries(denyColumns).map((entry) => entry.map(({ text }) => loose(text)));
	const isSensitiveName = wordList(vocabulary.sensitiveTables);

	function homeOf(table: string): string | undefined {
		const isCatalog = dialect === 'postgres' && table.startsWith('pg_');
		return isCatalog ? vocabulary.builtInSchema : vocabulary.defaultSchema;
	}

	/** `users` and `public.users` are one table. */
	function spellingsOf(name: SqlName): SqlName[] {
		const table = lastPart(name);
		const home = homeOf(table);
		if (home === undefined || name.length > 2) return [name];
		const schema = dialect === 'postgres' ? name[0] : lower(name[0]);
		return name.length === 1 || schema === home ? [[table], [home, table]] : [name];
	}

	function isIn(entries: NameEntry[], name: SqlName): boolean {
		return spellingsOf(name).some((it) => entries.some((entry) => permits(entry, it, dialect)));
	}

	function judge(table: TableUse): Finding[] {
		const { name } = table;
		const own = loose(lastPart(name));
		const shown = () => quote(name.join('.'));
		if (own.startsWith(STORE_TABLE_PREFIX)) {
			return [reasons.finding('sql.protected', `${shown()} belongs to the gates' own store.`)];
		}
		if (tables && !isIn(listed, name)) {
			const message = `The table ${shown()} is not permitted. To permit it, add it to "tables".`;
			return [reasons.finding('sql.table', message)];
		}
		const isSensitive = isSensitiveName(own) || isSensitiveName(loose(name.slice(-2).join('.')));
		if (isSensitive && !isIn(namedInFull, name)) {
			const message = `${shown()} holds passwords or values of other tables. To permit it, name it in "tables".`;
			return [reasons.finding(denyColumns ? 'sql.column' : 'sql.sensitive-table', message)];
		}
		return denied.flatMap((entry) => judgeColumn(table, entry) ?? []);
	}

	return (facts: SqlFacts) => facts.tables.flatMap(judge);
}

/** A table without a schema could be in any, so only a different schema sets it apart. */
function judgeColumn(table: TableUse, entry: SqlName): Finding | undefined {
	const owner = entry.slice(0, -1).reverse();
	const isOwner = owner.every((part, index) => {
		const actual = table.name.at(-1 - index);
		return part === '*' || !actual || loose(actual) === part;
	});
	if (!isOwner) return undefined;

	const column = lastPart(entry);
	const named = table.mayUse(column);
	if (!named && !table.usesEveryColumn()) return undefined;
	const shown = quote(table.name.join('.'));
	const message = named
		? `The query uses the denied column ${quote(column)}, which may be that of ${shown}.`
		: `The query takes every column of ${shown}, which may include the denied ${quote(column)}.`;
	return reasons.finding('sql.column', message);
}
