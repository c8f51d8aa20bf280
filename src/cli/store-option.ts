import { join } from 'node:path';
import { locateStore, openTrail, type StorePlace } from '../store/open-trail';
import type { TrailReader } from '../store/trail-reader';
import type { Io } from './command';

/** Spread it into a command's options. */
export const storeOption = {
	store: {
		value: 'WHERE',
		help: "The store's folder, its file or a postgres:// URL (default: AGENT_GATES_STORE, or n8n's folder)",
	},
};

export function storePlace(options: { store?: string }, { env }: Io): StorePlace {
	const n8ns = env.N8N_USER_FOLDER && join(env.N8N_USER_FOLDER, '.n8n', 'agent-gates');
	return locateStore(options.store || env.AGENT_GATES_STORE || n8ns || undefined);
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
