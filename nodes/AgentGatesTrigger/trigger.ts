import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { IRun, ITriggerFunctions, ITriggerResponse } from 'n8n-workflow';
import type { JsonObject } from '../../src/base/json/value';
import { messageOf } from '../../src/base/text';
import type { Store } from '../../src/store/store';
import { dataOf } from '../shared/gate-field';
import { storeFor } from '../shared/store';
import { nextBatch, type FeedPlace, type TriggerItem } from './batch';
import { eventSelector } from './events';
import { nodeOf } from '../shared/node';

const POLL_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;
/** How long closing waits for a running execution, whose records would otherwise come again. */
const CLOSE_PATIENCE_MS = 5000;

/** Follows the store's trail, and keeps its place there: n8n's static data is saved too late for that. */
export async function trigger(context: ITriggerFunctions): Promise<ITriggerResponse> {
	const isWanted = eventSelector(
		context.getNodeParameter('events') as string[],
		context.getNodeParameter('filters', {}) as JsonObject,
	);
	const isTrial = context.getMode() === 'manual';
	const reader = JSON.stringify([context.getWorkflow().id, nodeOf(context).id]);
	const closing = new AbortController();
	let place = await startingPlace(await storeFor(context), isTrial ? undefined : reader);

	/** Answers whether more records may be there already. */
	const step = async (): Promise<boolean> => {
		const store = await storeFor(context);
		const { items, place: next } = await nextBatch(store, place, isWanted);
		if (closing.signal.aborted || isDeepStrictEqual(next, place)) return false;
		if (items.length > 0) await run(context, items, isTrial);
		const hasRead = next.seq > place.seq;
		place = next;
		if (!isTrial) await store.feed.keepPlace(reader, place);
		return hasRead && (await store.feed.end()) > place.seq;
	};
	const follow = async () => {
		for (let failures = 0; !closing.signal.aborted; ) {
			try {
				const isBehind = await step();
				failures = 0;
				if (isBehind) continue;
			} catch (error) {
				context.logger.warn(`"${nodeOf(context).name}" will try again: ${messageOf(error)}`);
				failures++;
			}
			const pause = Math.min(POLL_MS * 2 ** failures, LONGEST_PAUSE_MS);
			await sleep(pause, undefined, { signal: closing.signal }).catch(() => undefined);
		}
	};

	const following = follow();
	return {
		async closeFunction() {
			closing.abort();
			await Promise.race([following, sleep(CLOSE_PATIENCE_MS, undefined, { ref: false })]);
		},
	};
}

/** Where the reader left off. A new one, and a trial in the editor, start at the trail's end. */
async function startingPlace({ feed }: Store, reader: string | undefined): Promise<FeedPlace> {
	const [kept, end] = await Promise.all([reader && feed.placeOf(reader), feed.end()]);
	if (kept && kept.version !== 1) {
		throw new Error(
			"The trigger's place was kept by a later release. Update n8n-nodes-agent-gates.",
		);
	}
	if (kept) return kept as FeedPlace;
	const place: FeedPlace = { version: 1, seq: end, deferred: [] };
	if (reader) await feed.keepPlace(reader, place);
	return place;
}

/** Resolves once the execution has ended or waits, so that one which n8n loses is made again. */
async function run(context: ITriggerFunctions, items: TriggerItem[], isTrial: boolean) {
	const done = isTrial ? undefined : context.helpers.createDeferredPromise<IRun>();
	context.emit([items.map((item) => ({ json: dataOf(item) }))], undefined, done);
	await done?.promise;
}
