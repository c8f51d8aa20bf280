import type { ConnectionOptions } from 'node:tls';
import { Pool, types, type PoolClient } from 'pg';
import { messageOf } from '../base/text';
import type { Database, DatabaseDialect, Snapshot, Sql, SqlValue } from './database';
import { codeOf, StoreError } from './error';

/** A connection URL, or its parts. Spelled out, since the library's users have no types for `pg`. */
export interface PostgresSettings {
	connectionString?: string;
	host?: string;
	port?: number;
	database?: string;
	user?: string;
	password?: string;
	ssl?: boolean | ConnectionOptions;
	max?: number;
}

const MAX_CONNECTIONS = 4;
const CONNECT_WAIT_MS = 20_000;
const ANSWER_WAIT_MS = 60_000;
const WRITE_LOCK = '7020656596430450292';

// The server's defaults must not weaken a write, and a frozen worker must not keep the lock.
const BEGIN_WRITE = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL lock_timeout = '40s';
	SET LOCAL idle_in_transaction_session_timeout = '30s';
	SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
	SELECT pg_advisory_xact_lock(${WRITE_LOCK})`;

/** By SQLSTATE, or by its class. */
const FIXES: Record<string, string | undefined> = {
	'25006': 'Connect to the primary server, not to a read-only replica.',
	'28': 'Correct the user and the password.',
	'3D': 'Create the database, or correct its name.',
	'42501': 'Let the user create, read and change the agent_gates_ tables in its schema.',
	'42P01': 'Restore the missing table from a backup.',
	'53100': "Free some space on the server's disk, or enlarge it. Even a removal needs room there.",
	'53300': 'Raise max_connections on the server, or close some connections.',
	'55P03': 'Another session keeps the store locked: end that session.',
};
const UNREACHABLE = 'Check that the server is running, and the host, port and SSL settings.';

export class PostgresDatabase implements Database {
	readonly kind = 'postgres';
	readonly location: string;
	readonly dialect: DatabaseDialect = {
		numberKey: 'BIGINT PRIMARY KEY',
		countingKey: 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY',
		keyedTable: '',
		find: 'strpos',
		tableExists: 'SELECT 1 FROM pg_catalog.pg_class WHERE relname = ? AND pg_table_is_visible(oid)',
	};
	private pool: Pool | undefined;
	private sessionsServed = 0;

	constructor(private readonly settings: PostgresSettings) {
		const { connectionString, host = 'localhost', port = 5432, database = '' } = settings;
		const url = URL.parse(connectionString ?? '');
		this.location = `postgres://${url ? url.host + url.pathname : `${host}:${port}/${database}`}`;
	}

	query<Row>(text: string, values?: readonly SqlValue[]): Promise<Row[]> {
		return this.withSession((sql) => sql.query<Row>(text, values));
	}

	write<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
		return this.withSession(async (sql) => {
			await sql.query(BEGIN_WRITE);
			const result = await work(sql);
			await sql.query('COMMIT');
			return result;
		});
	}

	async snapshot(): Promise<Snapshot> {
		// A pool of its own, so that long reads cannot take every connection from the gates.
		const pool = this.createPool();
		const client = await this.explaining(() => pool.connect());
		const sql = this.sqlOf(client);
		const release = async () => {
			client.release(true);
			await pool.end();
		};
		try {
			await sql.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
			return { ...sql, release };
		} catch (error) {
			await release();
			throw error;
		}
	}

	async close(): Promise<void> {
		const { pool } = this;
		this.pool = undefined;
		await pool?.end();
	}

	private async withSession<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
		const client = await this.explaining(() => this.awaitTurn((this.pool ??= this.createPool())));
		try {
			const result = await work(this.sqlOf(client));
			this.sessionsServed++;
			client.release();
			return result;
		} catch (error) {
			// Ending the session rolls back, even where the server no longer answers.
			client.release(true);
			throw error;
		}
	}

	private createPool(): Pool {
		const pool = new Pool({
			...this.settings,
			max: Math.min(this.settings.max || MAX_CONNECTIONS, MAX_CONNECTIONS),
			application_name: 'agent-gates',
			connectionTimeoutMillis: CONNECT_WAIT_MS,
			query_timeout: ANSWER_WAIT_MS,
			keepAlive: true,
			allowExitOnIdle: true,
			types: { getTypeParser: (type: number) => (type === types.builtins.INT8 ? Number : String) },
		});
		// A lost connection is an event that would end the process. The next query reports it.
		const ignore = () => undefined;
		return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
	}

	/** The pool's timeout also runs while a call stands in line, but a line that moves is no outage. */
	private async awaitTurn(pool: Pool): Promise<PoolClient> {
		for (;;) {
			const servedBefore = this.sessionsServed;
			try {
				return await pool.connect();
			} catch (error) {
				if (this.sessionsServed === servedBefore) throw error;
			}
		}
	}

	private sqlOf(client: PoolClient): Sql {
		return {
			query: <Row>(text: string, values: readonly SqlValue[] = []) =>
				this.explaining(async () => {
					let count = 0;
					const numbered = text.replaceAll('?', () => `$${++count}`);
					return (await client.query(numbered, [...values])).rows as Row[];
				}),
		};
	}

	private async explaining<Result>(work: () => Promise<Result>): Promise<Result> {
		try {
			return await work();
		} catch (error) {
			const code = codeOf(error);
			const fix = FIXES[code] ?? FIXES[code.slice(0, 2)] ?? UNREACHABLE;
			// Where a host has several addresses, Node reports a refusal by its code alone.
			const cause = code === 'ECONNREFUSED' ? 'the connection was refused' : messageOf(error);
			throw new StoreError(`The store at ${this.location} failed: ${cause}. ${fix}`);
		}
	}
}
