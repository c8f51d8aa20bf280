import { accessSync, statSync } from 'node:fs';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { messageOf } from '../base/text';
import type { Database, DatabaseDialect, Snapshot, Sql, SqlValue } from './database';
import { StoreError } from './error';

const LOCK_WAIT_MS = 20_000;
const BUSY = 5;

const SETTINGS = [
	'page_size = 8192',
	'journal_mode = WAL',
	// Every commit is synced. On macOS, that takes both.
	'synchronous = FULL',
	'fullfsync = ON',
	// Room for a large commit, which would otherwise be written twice before it returns.
	'wal_autocheckpoint = 2000',
	'journal_size_limit = 33554432',
];

const DAMAGED = 'Restore the file from a backup, or move it away to start a new trail.';
const NO_ACCESS = 'Let this user read and write the file and its folder.';
/** By SQLite's primary result code. */
const FIXES: Record<number, string | undefined> = {
	[BUSY]: 'Another program keeps it locked: close that program.',
	8: NO_ACCESS,
	10: 'The disk may be full or failing: free some space, and check the disk.',
	11: DAMAGED,
	13: 'Free some space on the disk, or prune old records with "agent-gates prune".',
	14: NO_ACCESS,
	26: DAMAGED,
};

export function loadSqlite(): typeof DatabaseSync {
	const sqlite = process.getBuiltinModule('node:sqlite') as
		| { DatabaseSync: typeof DatabaseSync }
		| undefined;
	if (sqlite) return sqlite.DatabaseSync;
	throw new StoreError(
		`The embedded store needs node:sqlite, which Node ${process.versions.node} lacks. Use Node 22.13 or later, or the PostgreSQL store.`,
	);
}

export class SqliteDatabase implements Database {
	readonly kind = 'sqlite';
	readonly dialect: DatabaseDialect = {
		numberKey: 'INTEGER PRIMARY KEY',
		countingKey: 'INTEGER PRIMARY KEY',
		keyedTable: 'WITHOUT ROWID',
		find: 'instr',
		tableExists: 'SELECT 1 FROM sqlite_schema WHERE name = ?',
		damagedIndexes: "SELECT 1 FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
	};
	private connection: Connection | undefined;
	private queue: Promise<unknown> = Promise.resolve();

	constructor(
		readonly location: string,
		private readonly readOnly = false,
	) {}

	query<Row>(text: string, values?: readonly SqlValue[]): Promise<Row[]> {
		return this.inTurn(async () => (await this.connect()).query<Row>(text, values));
	}

	write<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
		return this.inTurn(async () => {
			const connection = await this.connect();
			await connection.query('BEGIN IMMEDIATE');
			try {
				const result = await work(connection);
				await connection.query('COMMIT');
				return result;
			} catch (error) {
				// Closing rolls back, whatever state the failure left the transaction in.
				this.disconnect();
				throw error;
			}
		});
	}

	async snapshot(): Promise<Snapshot> {
		const connection = new Connection(this.location, true);
		await connection.query('BEGIN');
		return connection;
	}

	close(): Promise<void> {
		return this.inTurn(async () => this.disconnect());
	}

	/** One connection serves the process, so nothing else may run inside an open transaction. */
	private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
		const result = this.queue.then(work);
		this.queue = result.catch(() => undefined);
		return result;
	}

	private async connect(): Promise<Connection> {
		// A write to a file that was deleted or replaced would succeed, and be lost.
		if (this.connection?.inode !== inodeOf(this.location)) this.disconnect();
		if (this.connection) return this.connection;
		const connection = new Connection(this.location, this.readOnly);
		if (!this.readOnly) for (const setting of SETTINGS) await connection.query(`PRAGMA ${setting}`);
		return (this.connection = connection);
	}

	private disconnect(): void {
		void this.connection?.release();
		this.connection = undefined;
	}
}

class Connection implements Snapshot {
	readonly inode: number | undefined;
	private readonly database: DatabaseSync;
	private readonly statements = new LRUCache<string, StatementSync>({
		max: 64,
		memoMethod: (text) => this.database.prepare(text),
	});

	constructor(
		private readonly file: string,
		readOnly: boolean,
	) {
		const Sqlite = loadSqlite();
		this.inode = inodeOf(file);
		try {
			// SQLite would quietly make a new, empty database.
			accessSync(file);
			this.database = new Sqlite(file, { readOnly });
		} catch (error) {
			throw this.explain(error, NO_ACCESS);
		}
	}

	async query<Row>(text: string, values: readonly SqlValue[] = []): Promise<Row[]> {
		// SQLite's own busy timeout would stall the event loop, and with it all of n8n.
		for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(1 + Math.random() * 4)) {
			try {
				return this.statements.memo(text).all(...values) as Row[];
			} catch (error) {
				if (resultCode(error) !== BUSY || Date.now() > deadline) throw this.explain(error);
			}
		}
	}

	async release(): Promise<void> {
		this.database.close();
	}

	private explain(error: unknown, otherwise = 'Check it with "agent-gates health".'): StoreError {
		const fix = FIXES[resultCode(error)] ?? otherwise;
		return new StoreError(`The store at ${this.file} failed: ${messageOf(error)}. ${fix}`);
	}
}

function resultCode(error: unknown): number {
	return Number((Object(error) as { errcode?: number }).errcode) & 0xff;
}

function inodeOf(file: string): number | undefined {
	try {
		return statSync(file).ino;
	} catch {
		return undefined;
	}
}
