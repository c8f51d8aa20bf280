import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../base/text';
import { StoreError } from '../error';
import { RESULT, resultCode } from './errors';
import { fileSize } from './reserve';

/** An open database file. */
export interface OpenFile {
	database: DatabaseSync;
	/** Whether the file on disk is still the one that this reads and writes. */
	isCurrent(): boolean;
	/** Set where no lock keeps a writer from changing the file in the middle of a read. */
	isUnlocked?: boolean;
	close(): void;
}

/** The side files that can hold what the database itself lacks. */
const LOGS = ['-wal', '-journal'];

/** How SQLite fails where it cannot make the side files that even a reader needs. */
const CANNOT_WRITE = [RESULT.readOnly, RESULT.cannotOpen, RESULT.inputOutput, RESULT.full];

export function loadSqlite(): typeof DatabaseSync {
	const sqlite = process.getBuiltinModule('node:sqlite') as
		| { DatabaseSync: typeof DatabaseSync }
		| undefined;
	if (sqlite) return sqlite.DatabaseSync;
	throw new StoreError(
		`The embedded store needs node:sqlite, which Node ${process.versions.node} lacks. Use Node 22.13 or later, or the PostgreSQL store.`,
	);
}

export function openDatabaseFile(file: string, readOnly: boolean): OpenFile {
	const Sqlite = loadSqlite();
	// Throws for a missing file, where SQLite would quietly make a new, empty database.
	const { ino } = fs.statSync(file);
	const database = new Sqlite(file, { readOnly });
	if (readOnly && lacksSideFiles(database)) {
		database.close();
		const logs = LOGS.filter((suffix) => fileSize(file + suffix) > 0);
		return logs.length > 0 ? openCopy(file, logs) : openUnlocked(file);
	}
	return { database, isCurrent: () => statOf(file)?.ino === ino, close: () => database.close() };
}

function lacksSideFiles(database: DatabaseSync): boolean {
	try {
		database.exec('PRAGMA schema_version');
		return false;
	} catch (error) {
		return CANNOT_WRITE.includes(resultCode(error));
	}
}

/** Reads the database alone. SQLite ignores a log in this mode, so there must be none. */
function openUnlocked(file: string): OpenFile {
	const isCurrent = watch(file);
	const database = new (loadSqlite())(`${pathToFileURL(file)}?immutable=1`, { readOnly: true });
	return { database, isCurrent, isUnlocked: true, close: () => database.close() };
}

/** Copies the database and its logs to where SQLite can put them together. */
function openCopy(file: string, logs: string[]): OpenFile {
	const isCurrent = watch(file);
	let folder = '';
	const remove = () => folder && fs.rmSync(folder, { recursive: true, force: true });
	try {
		folder = fs.mkdtempSync(join(tmpdir(), 'agent-gates-'));
		const copy = join(folder, 'copy');
		for (const suffix of ['', ...logs]) {
			fs.copyFileSync(file + suffix, copy + suffix);
			fs.chmodSync(copy + suffix, 0o600);
		}
		if (!isCurrent()) throw new Error('it was written to meanwhile');
		const database = new (loadSqlite())(copy);
		return { database, isCurrent, close: () => void (database.close(), remove()) };
	} catch (error) {
		remove();
		throw new StoreError(
			`The store at ${file} cannot be read in place, and copying it with its ${logs.join(' and ')} file failed: ${messageOf(error)}. Let this user read the files, and set TMPDIR to a folder with room for them.`,
		);
	}
}

/** Gives a function that tells whether the database and its logs are still untouched. */
function watch(file: string): () => boolean {
	const stamp = () =>
		['', ...LOGS]
			.map((suffix) => statOf(file + suffix))
			.map((stats) => (stats?.size ? [stats.ino, stats.size, stats.mtimeMs] : []))
			.join();
	const first = stamp();
	return () => stamp() === first;
}

function statOf(file: string): fs.Stats | undefined {
	try {
		return fs.statSync(file, { throwIfNoEntry: false });
	} catch {
		return undefined;
	}
}
