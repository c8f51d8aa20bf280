import type { Dialect } from '../../../core/guards/sql/dialect';
import { loadSqlReader, type SqlFacts } from '../../../core/guards/sql/facts';
import { nameEntry } from '../../../core/guards/sql/names';
import { distinct, MOST_CALLS, type Learner } from './learner';

const DIALECTS: Dialect[] = ['postgres', 'mysql', 'sqlite', 'mssql'];
const PERMISSIONS = ['read', 'insert', 'update', 'delete', 'ddl'];
const STATEMENT =
	/^[\s(]*(?:(?:select|with|insert|update|delete|create|alter|drop|explain)\s|--|\/\*)/i;
const LONGEST_QUERY = 20_000;

export const sqlLearner: Learner = {
	capacity: 5000,
	read: (text) => (text.length <= LONGEST_QUERY && STATEMENT.test(text) ? [text] : undefined),
	async draft({ values: queries, overflowed }, note) {
		const { dialect, facts } = await readBest(queries);
		const tables = distinct(
			facts.flatMap((query) => query.tables.map(({ name }) => nameEntry(name))),
		);
		// "Select a seat" starts like a query, and "Select seats" even parses.
		if (facts.length < queries.length * MOST_CALLS || tables.length === 0) return undefined;

		const done = new Set<string>(
			facts.flatMap((query) => query.operations.map(({ kind }) => kind)),
		);
		const allow = PERMISSIONS.filter((permission) => done.has(permission));
		note(`Its queries can be read as ${dialect}. Check that this is the database's dialect.`);
		if (allow.some((permission) => permission !== 'read')) note(`It permits ${allow.join(', ')}.`);
		if (overflowed) note(`Only its first ${queries.length} queries were read.`);
		return { kind: 'sql', dialect, ...(allow.length > 0 && { allow }), tables };
	},
};

/** The first dialect that reads the most queries. */
async function readBest(queries: string[]) {
	let best = { dialect: DIALECTS[0], facts: [] as SqlFacts[] };
	for (const dialect of DIALECTS) {
		const read = await loadSqlReader(dialect);
		const facts = queries.map((query) => read(query)).filter((reading) => 'tables' in reading);
		if (facts.length > best.facts.length) best = { dialect, facts };
		if (facts.length === queries.length) break;
	}
	return best;
}
