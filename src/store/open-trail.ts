import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Database } from './database';
import { codeOf, StoreError } from './error';
import { DATABASE_FILE } from './folder';
import { formatOf } from './format';
import { embeddedStoreFolder } from './host';
import { postgresDatabase } from './open';
import { SqliteDatabase } from './sqlite';
import { TrailReader } from './trail-reader';

/** Where a store is. The embedded one keeps its key in `folder`. */
export type StorePlace = { url: string } | { folder: string; file: string };

/** Reads what a person would name: a PostgreSQL URL, the database file, or a folder above it. */
export function locateStore(where: string = embeddedStoreFolder()): StorePlace {
	if (/^postgres(ql)?:\/\//i.test(where)) return { url: where };
	const path = resolve(where);
	const candidates = ['.', 'agent-gates', '.n8n/agent-gates'].map((below) =>
		join(path, below, DATABASE_FILE),
	);
	const file = [path, ...candidates].find(isFile) ?? candidates[0];
	return { folder: dirname(file), file };
}

/** Opens a store that exists, by default only to read it. It never makes one. */
export async function openTrail(place: StorePlace, { readOnly = true } = {}): Promise<TrailReader> {
	if ('file' in place && !isFile(place.file)) throw noStoreAt(place.folder);
	const database: Database =
		'url' in place
			? await postgresDatabase({ connectionString: place.url })
			: new SqliteDatabase(place.file, readOnly);
	try {
		// On a full disk, a writer cannot so much as connect without it.
		if (!readOnly) await database.makeRoom?.();
		if ((await formatOf(database)) > 0) return new TrailReader(database);
		throw noStoreAt(database.location);
	} catch (error) {
		await database.close();
		throw error;
	}
}

function noStoreAt(location: string): StoreError {
	return new StoreError(
		`There is no store at ${location}. A gate makes it on its first run. Name another with --store, or set N8N_USER_FOLDER as n8n has it.`,
	);
}

function isFile(path: string): boolean {
	try {
		return statSync(path).isFile();
	} catch (error) {
		// Opening a file that this user may not see gives the better message.
		return codeOf(error) === 'EACCES';
	}
}
