import type { Database, DatabaseDialect, Snapshot, Sql, SqlValue } from '../database';
import { NoRoomError } from '../error';
import { checkpointAside } from './checkpoint';
import { Connection } from './connection';
import { LockWait } from './lock-wait';
import { fillReserve, freeSpace, isLowOnSpace, releaseReserve } from './reserve';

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

/** In characters. From here on, starting a thread costs less than holding up the host. */
const LARGE_COMMIT = 4_000_000;

const EMPTY_LOG = 'PRAGMA wal_checkpoint(TRUNCATE)';
const USED_BYTES = `SELECT (page_count - freelist_count) * page_size AS used
	FROM pragma_page_count, pragma_freelist_count, pragma_page_size`;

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
	private readonly lockWait = new LockWait();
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
			// The log then starts again from its beginning, and needs no more of the disk.
			if (isLowOnSpace(this.location)) await ifRoom(connection, 'PRAGMA wal_checkpoint(PASSIVE)');
			await connection.query('BEGIN IMMEDIATE');
			this.lockWait.end();
			try {
				const before = connection.characters;
				const result = await work(connection);
				await connection.query('COMMIT');
				// In its turn, so that this process never writes to the log while it is being copied.
				if (connection.characters - before >= LARGE_COMMIT)
					void this.inTurn(() => checkpointAside(this.location));
				await fillReserve(this.location);
				return result;
			} catch (error) {
				// Closing rolls back, whatever state the failure left the transaction in.
				this.disconnect();
				throw error;
			}
		});
	}

	async snapshot(): Promise<Snapshot> {
		const connection = new Connection(this.location, true, new LockWait());
		await connection.query('BEGIN');
		return connection;
	}

	makeRoom(): Promise<void> {
		return this.inTurn(async () => {
			if (isLowOnSpace(this.location)) releaseReserve(this.location);
			await ifRoom(await this.connect(), EMPTY_LOG);
		});
	}

	shrink(): Promise<void> {
		return this.inTurn(async () => {
			if (!isLowOnSpace(this.location)) return;
			const connection = await this.connect();
			releaseReserve(this.location);
			await ifRoom(connection, EMPTY_LOG);
			const [{ used }] = await connection.query<{ used: number }>(USED_BYTES);
			// SQLite writes all that is in use to its log first.
			if (used < freeSpace(this.location)) await ifRoom(connection, 'VACUUM');
			await ifRoom(connection, EMPTY_LOG);
			await fillReserve(this.location);
		});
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
		if (!this.connection?.file.isCurrent()) this.disconnect();
		if (this.connection) return this.connection;
		const connection = new Connection(this.location, this.readOnly, this.lockWait);
		try {
			for (const setting of this.readOnly ? [] : SETTINGS)
				await connection.query(`PRAGMA ${setting}`);
		} catch (error) {
			await connection.release();
			throw error;
		}
		return (this.connection = connection);
	}

	private disconnect(): void {
		void this.connection?.release();
		this.connection = undefined;
	}
}

/** Runs a statement that only saves space, and that the store can do without. */
async function ifRoom(sql: Sql, statement: string): Promise<void> {
	try {
		await sql.query(statement);
	} catch (error) {
		if (!(error instanceof NoRoomError)) throw error;
	}
}
