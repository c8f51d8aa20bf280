import { UNKNOWN_HOST } from '../../../../src/core/guards/kind';
import { sqlGuard } from '../../../../src/core/guards/sql';
import type { SqlRule } from '../../../../src/core/guards/sql/check';

export const DIALECTS = ['postgres', 'mysql', 'sqlite', 'mssql'] as const;
export const ROW_CHANGES: SqlRule['allow'] = ['read', 'insert', 'update', 'delete'];
export const EVERYTHING: SqlRule['allow'] = [...ROW_CHANGES, 'ddl'];

export async function guardWith(rule: Partial<SqlRule> = {}) {
	const check = await sqlGuard.load({
		dialect: 'postgres',
		allow: ['read'],
		tables: undefined,
		denyColumns: undefined,
		functions: undefined,
		requireWhere: true,
		verbatim: false,
		...rule,
	});
	return (query: string) => check(query, UNKNOWN_HOST);
}

export async function codesOf(query: string, rule: Partial<SqlRule> = {}) {
	return [...new Set((await guardWith(rule))(query).map(({ code }) => code))];
}

export function allows(rule: Partial<SqlRule>, queries: string[]) {
	it.each(queries)('allows %j', async (query) => {
		expect((await guardWith(rule))(query)).toEqual([]);
	});
}

export function refuses(code: string, rule: Partial<SqlRule>, queries: string[]) {
	it.each(queries)(`gives ${code} for %j`, async (query) => {
		expect(await codesOf(query, rule)).toContain(code);
	});
}
