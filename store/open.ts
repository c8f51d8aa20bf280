import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BoundedCache } from '../core/cache';
import { quote } from '../core/text';
import type { Database } from './database';
import { StoreError } from './error';
import { embeddedStoreFolder } from './host';
import {
	ensureKeyFile,
	folderError,
	KEY_FILE,
	keyringOf,
	readKeys,
	type SigningKeySettings,
} from './keys';
import type { PostgresSettings } from './postgres';
import { createStore } from './schema';
import { SqlStore } from './sql-store';
import { loadSqlite, SqliteDatabase } from './sqlite';
import type { Store } from './store';

export type { PostgresSettings, SigningKeySettings };

export const DATABASE_FILE = 'store.sqlite';
export const RETENTION_VARIABLE = 'AGENT_GATES_RETENTION_DAYS';

export interface StoreOptions {
	/** The embedded store's folder. By default, it is inside n8n's own. */
	folder?: string;
	postgres?: PostgresSettings;
	/** PostgreSQL needs one. The embedded store makes its own by default. */
	signingKey?: SigningKeySettings;
	/** Records are pruned after this many days. 0 keeps them. By default, the environment says. */
	retentionDays?: number;
}

// A store that drops out needs no closing: idle connections to PostgreSQL end by themselves,
// and one to SQLite ends when it is collected.
const stores = new BoundedCache<string, Promise<Store>>(8);

/** Opens a store, and makes it on first use. Cheap enough to call on every run of a node. */
export async function openStore(options: StoreOptions = {}): Promise<Store> {
	const { postgres, signingKey } = options;
	const retentionDays = retentionOf(options.retentionDays ?? process.env[RETENTION_VARIABLE]);
	const folder = resolve(options.folder ?? embeddedStoreFolder());
	const key = JSON.stringify([postgres ?? folderState(folder), signingKey, retentionDays]);
	try {
		return await stores.get(key, () => open({ folder, postgres, signingKey, retentionDays }));
	} catch (error) {
		stores.forget(key);
		throw error;
	}
}

async function open(options: StoreOptions & { folder: string }): Promise<Store> {
	const { folder, postgres, retentionDays } = options;
	if (postgres && !options.signingKey) {
		throw new StoreError(
			'The PostgreSQL store needs a signing key, which all workers share. Select an Agent Gates Signing Key credential.',
		);
	}
	const database = postgres ? await postgresDatabase(postgres) : embeddedDatabase(folder);
	const keyring = keyringOf(options.signingKey ?? embeddedKey(folder));
	await createStore(database);
	return new SqlStore(database, keyring, retentionDays);
}

export async function postgresDatabase(settings: PostgresSettings): Promise<Database> {
	const { PostgresDatabase } = await import('./postgres');
	return new PostgresDatabase(settings);
}

function embeddedDatabase(folder: string): Database {
	loadSqlite();
	try {
		mkdirSync(folder, { recursive: true, mode: 0o700 });
	} catch (error) {
		throw folderError(folder, error);
	}
	return new SqliteDatabase(join(folder, DATABASE_FILE));
}

function embeddedKey(folder: string): SigningKeySettings {
	const file = join(folder, KEY_FILE);
	// The key is made before the database, so in this order no other process can slip between.
	if (existsSync(join(folder, DATABASE_FILE)) && !existsSync(file)) {
		throw new StoreError(
			`The store's key ${file} is missing. Restore it from a backup, or move the folder away to start a new trail.`,
		);
	}
	const privateKey = ensureKeyFile(folder);
	readKeys(privateKey, `The key file ${file}`, 'Restore it from a backup.');
	return { privateKey };
}

/** Changes when the key is rotated or the database is replaced, so that both are noticed. */
function folderState(folder: string): unknown[] {
	try {
		const key = statSync(join(folder, KEY_FILE), { throwIfNoEntry: false });
		const database = statSync(join(folder, DATABASE_FILE), { throwIfNoEntry: false });
		return [folder, key?.ino, key?.mtimeMs, database?.ino];
	} catch (error) {
		throw folderError(folder, error);
	}
}

function retentionOf(setting: string | number = 0): number | undefined {
	const days = Number(setting);
	if (days >= 0 && Number.isFinite(days)) return days || undefined;
	throw new StoreError(
		`${RETENTION_VARIABLE} is ${quote(setting)}. Set it to a number of days, or to 0 to keep every record.`,
	);
}
