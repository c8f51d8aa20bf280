export type Dialect = 'postgres' | 'mysql' | 'sqlite' | 'mssql';

/** What the guard knows of a database's built-in names. A name may end in `*`. */
export interface Vocabulary {
	/** Where a table without a schema is taken to be. */
	defaultSchema?: string;
	/** The schema of the built-in functions, if a call may name it. */
	builtInSchema?: string;
	/** Functions that only compute a value. */
	pure: string[];
	/** Functions that change state, take a lock or wait. */
	effects: string[];
	/** Functions that reach files, programs or other servers, or that run SQL held in a value. */
	outside: string[];
	/** System tables that hold passwords or the values of other tables. */
	sensitiveTables: string[];
}

const VOCABULARIES: Record<Dialect, () => Promise<{ default: Vocabulary }>> = {
	postgres: () => import('./data/postgres.json'),
	mysql: () => import('./data/mysql.json'),
	sqlite: () => import('./data/sqlite.json'),
	mssql: () => import('./data/mssql.json'),
};

export async function loadVocabulary(dialect: Dialect): Promise<Vocabulary> {
	return (await VOCABULARIES[dialect]()).default;
}
