import type { StatementSync } from 'node:sqlite';
import { LRUCache } from 'lru-cache';
import type { Snapshot, SqlValue } from '../database';
import { StoreError } from '../error';
import { NO_ACCESS, RESULT, resultCode, sqliteError } from './errors';
import { openDatabaseFile, type OpenFile } from './file';
import type { LockWait } from './lock-wait';

export class Connection implements Snapshot {
	readonly file: OpenFile;
	/** The length of all the text that it was given. */
	characters = 0;
	private readonly statements = new LRUCache<string, StatementSync>({
		max: 64,
		memoMethod: (text) => this.file.database.prepare(text),
	});

	constructor(
		private readonly location: string,
		readOnly: boolean,
		private readonly lockWait: LockWait,
	) {
		try {
			this.file = openDatabaseFile(location, readOnly);
		} catch (error) {
			throw error instanceof StoreError ? error : sqliteError(location, error, NO_ACCESS);
		}
	}

	async query<Row>(text: string, values: readonly SqlValue[] = []): Promise<Row[]> {
		for (const value of values) if (typeof value === 'string') this.characters += value.length;
		for (let hasWaited = false; ; hasWaited = true) {
			try {
				const rows = this.statements.memo(text).all(...values) as Row[];
				if (hasWaited) this.lockWait.end();
				this.refuseTornRead();
				return rows;
			} catch (error) {
				this.refuseTornRead();
				if (resultCode(error) === RESULT.busy && (await this.lockWait.mayRetry())) continue;
				throw sqliteError(this.location, error);
			}
		}
	}

	async release(): Promise<void> {
		this.file.close();
	}

	/** Whatever such a read found, rows or damage, may be half old and half new. */
	private refuseTornRead(): void {
		if (!this.file.isUnlocked || this.file.isCurrent()) return;
		throw new StoreError(
			`The store at ${this.location} was written to while it was read from a read-only folder. Try again.`,
		);
	}
}
