import { messageOf } from '../../../../base/text';
import type { Dialect } from '../dialect';
import type { SqlReader } from './types';

export type { Operation, Permission, SqlFacts, SqlReader, TableUse, Unreadable } from './types';

const MAX_QUERY_LENGTH = 1024 * 1024;

/** PostgreSQL quotes the string at which it stopped, and a string can hold a secret. */
const QUOTED_LITERAL = / at or near "(?:[a-z&]{0,2}'|\$\w*\$|\/\*)[^]*/i;
const TOO_DEEP = /stack (?:depth|size)|recursion limit|memory exhausted/;

/** Loads the parser of one dialect. The reader that it returns is synchronous and never throws. */
export async function loadSqlReader(dialect: Dialect): Promise<SqlReader> {
	const read =
		dialect === 'postgres'
			? await (await import('./postgres')).loadPostgresReader()
			: await (await import('./sqlparser')).loadSqlparserReader(dialect);

	return (text) => {
		const unreadable = (detail: string) => ({ problem: 'unreadable', detail }) as const;
		if (text.length > MAX_QUERY_LENGTH) return unreadable('it is longer than 1 MB');
		if (text.includes('\0')) return unreadable('it has a NUL character');
		try {
			const reading = read(text.replace(/^\uFEFF/, ''));
			const isEmpty = 'operations' in reading && reading.operations.length === 0;
			return isEmpty ? unreadable('it has no statement that reads or writes') : reading;
		} catch (error) {
			const message = messageOf(error).replace(QUOTED_LITERAL, '');
			return unreadable(TOO_DEEP.test(message) ? 'it is nested too deeply' : message);
		}
	};
}
