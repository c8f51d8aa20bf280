import { join, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { quote } from '../base/text';
import type { Database } from './database';
import { StoreError } from './error';
import { DATABASE_FILE, embeddedKey, prepareFolder } from './folder';
import { migrate } from './format';
import { embeddedStoreFolder } from './host';
import { keyringOf, type SigningKeySettings } from './keys';
import type { PostgresSettings } from './postgres';
import { SqlStore } from './sql-store';
import { SqliteDatabase } from './sqlite';
import type { Store } from './store';

export type { PostgresSettings, SigningKeySettings };

const RETENTION_VARIABLE = 'AGENT_GATES_RETENTION_DAYS';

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
const stores = new LRUCache<string, Promise<Store>, () => Promise<Store>>({
	max: 8,
	memoMethod: (_key, _stale, { context: open }) => open(),
});

/** Opens a store, and makes it on first use. Cheap enough to call on every run of a node. */
export async function openStore(options: StoreOptions = {}): Promise<Store> {
	const { postgres, signingKey } = options;
	if (postgres && !signingKey) {
		throw new StoreError(
			'The PostgreSQL store needs a signing key, which all workers share. Select an Agent Gates Signing Key credential.',
		);
	}
	const retentionDays = retentionOf(options.retentionDays ?? process.env[RETENTION_VARIABLE]);
	const folder = resolve(options.folder ?? embeddedStoreFolder());
	const open = async () => {
		const keyring = keyringOf(signingKey ?? embeddedKey(folder));
		const database = postgres
			? await postgresDatabase(postgres)
			: new SqliteDatabase(join(folder, DATABASE_FILE));
		await migrate(database);
		return new SqlStore(database, keyring, retentionDays);
	};
	const key = JSON.stringify([
		postgres ?? prepareFolder(folder, !signingKey),
		signingKey,
		retentionDays,
	]);
	try {
		return await stores.memo(key, { context: open });
	} catch (error) {
		stores.delete(key);
		throw error;
	}
}

export async function postgresDatabase(settings: PostgresSettings): Promise<Database> {
	const { PostgresDatabase } = await import('./postgres');
	return new PostgresDatabase(settings);
}

function retentionOf(setting: string | number = 0): number | undefined {
	const days = Number(setting);
	if (days >= 0 && Number.isFinite(days)) return days || undefined;
	throw new StoreError(
		`${RETENTION_VARIABLE} is ${quote(setting)}. Set it to a number of days, or to 0 to keep every record.`,
	);
}
