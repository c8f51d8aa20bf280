import { join } from 'node:path';
import { migrate } from '../store/format';
import { keyringOf } from '../store/keys';
import { locateStore, openTrail, type StorePlace } from '../store/open-trail';
import { SqlStore } from '../store/sql-store';
import type { Store } from '../store/store';
import type { TrailReader } from '../store/trail-reader';
import { ownKeys, readKeyText } from './audit/key-options';
import { UsageError, type Io } from './command';

/** Spread it into a command's options. */
export const storeOption = {
	store: {
		value: 'WHERE',
		help: "The store's folder, its file or a postgres:// URL (default: AGENT_GATES_STORE, or n8n's folder)",
	},
};

export function storePlace(options: { store?: string }, { env }: Io): StorePlace {
	const ofN8n = env.N8N_USER_FOLDER && join(env.N8N_USER_FOLDER, '.n8n', 'agent-gates');
	return locateStore(options.store || env.AGENT_GATES_STORE || ofN8n || undefined);
}

/** Runs `work` on the store that the options name. `trail.records(filter)` streams its records. */
export async function withTrail<Result>(
	options: { store?: string },
	io: Io,
	work: (trail: TrailReader) => Promise<Result>,
): Promise<Result> {
	const trail = await openTrail(storePlace(options, io));
	try {
		return await work(trail);
	} finally {
		await trail.close();
	}
}

export const signingKeyOption = {
	'signing-key': { value: 'FILE', help: "The private key (default: the embedded store's)" },
};

/** Runs `work` on a store that exists, to write to it. It upgrades the store unless told not to. */
export async function withSignedStore<Result>(
	options: { store?: string; 'signing-key'?: string },
	io: Io,
	work: (store: Store) => Promise<Result>,
	{ upgrade = true } = {},
): Promise<Result> {
	const place = storePlace(options, io);
	const trail = await openTrail(place, { readOnly: false });
	try {
		const keyFile = options['signing-key'];
		const privateKey = keyFile === undefined ? ownKeys(place) : await readKeyText(keyFile);
		if (privateKey === undefined) {
			throw new UsageError('This needs the private key. Name its file with --signing-key.');
		}
		if (upgrade) await migrate(trail.database);
		return await work(new SqlStore(trail.database, keyringOf({ privateKey })));
	} finally {
		await trail.close();
	}
}
