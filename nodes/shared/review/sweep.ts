import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../src/base/text';
import type { Store } from '../../../src/store/store';
import type { StoreContext } from '../store';

const PAUSE_MS = 5000;
const EXECUTIONS_PER_ROUND = 20;
/** A round is followed by a pause this many times as long, so large executions cannot load n8n. */
const REST_FACTOR = 50;
const LONGEST_PAUSE_MS = 300_000;
/** It goes on for so long after the store's last use, since a call may yet be held. */
const IDLE_MS = 60_000;
const MAX_FAILURES = 20;

const lastUses = new Map<Store, number>();

/**
 * Keeps an eye on a store's unfinished calls, for as long as it has any. Only a node can open a
 * store, so after a restart this begins when the first one does.
 */
export function watchHeldCalls(context: StoreContext, store: Store): void {
	const isWatched = lastUses.has(store);
	lastUses.set(store, Date.now());
	if (isWatched) return;
	const { logger } = context;
	const warn = (error: unknown) =>
		logger.warn(`Agent Gates cannot look after its waiting calls: ${messageOf(error)}`);
	import('./inspect')
		.then(({ inspectorFor }) => sweep(store, inspectorFor(context, store), warn))
		.catch(warn)
		.finally(() => lastUses.delete(store));
}

type Inspect = ReturnType<typeof import('./inspect').inspectorFor>;

async function sweep(store: Store, inspect: Inspect, warn: (error: unknown) => void) {
	let [after, pause, failures] = ['', PAUSE_MS, 0];
	while (failures < MAX_FAILURES) {
		await sleep(Math.min(pause, LONGEST_PAUSE_MS), undefined, { ref: false });
		const started = performance.now();
		const round = await store.unfinished(after, EXECUTIONS_PER_ROUND).catch(warn);
		if (!round) {
			pause = PAUSE_MS * 2 ** ++failures;
			continue;
		}
		const isIdle = Date.now() > (lastUses.get(store) ?? 0) + IDLE_MS;
		if (round.size === 0 && after === '' && isIdle) return;
		for (const approvals of round.values()) await inspect(approvals).catch(warn);
		after = round.size < EXECUTIONS_PER_ROUND ? '' : ([...round.keys()].at(-1) ?? '');
		[pause, failures] = [Math.max(PAUSE_MS, (performance.now() - started) * REST_FACTOR), 0];
	}
}
