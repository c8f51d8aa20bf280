import type { AuditRecord } from '../../src/core/record';
import { progressOf } from '../../src/engine/approval/review';
import type { Approval, Store } from '../../src/store/store';
import { eventOf, headline } from './events';

const RECORDS_PER_READ = 500;
const ITEMS_PER_EXECUTION = 100;
/** So long may a held call wait for a node to take it, and with that for its link. */
const LINK_PATIENCE_MS = 600_000;

/** How far a trigger has come. */
export type FeedPlace = {
	version: 1;
	/** The number of the last record that was read. */
	seq: number;
	/** The held calls before it that are not given out yet. */
	deferred: Deferred[];
};

type Deferred = { seq: number; callId: string; since: number };

export type TriggerItem = AuditRecord & {
	event: string;
	summary: string;
	review?: { url?: string; deadline: string };
};

/** The next items for the workflow, and the place to keep once it has had them. */
export async function nextBatch(
	store: Store,
	place: FeedPlace,
	isWanted: (record: AuditRecord) => boolean,
): Promise<{ items: TriggerItem[]; place: FeedPlace }> {
	const now = Date.now();
	const found = new Map<number, AuditRecord>();
	let { seq } = place;
	for (const entry of await store.feed.after(seq, RECORDS_PER_READ)) {
		if (found.size === ITEMS_PER_EXECUTION) break;
		if (isWanted(entry.record)) found.set(entry.seq, entry.record);
		seq = entry.seq;
	}

	const held = [...found].flatMap(([at, record]): Deferred[] =>
		eventOf(record) === 'held' && record.callId
			? [{ seq: at, callId: record.callId, since: now }]
			: [],
	);
	const candidates = [...place.deferred, ...held];
	const approvals = await store.held(candidates.map(({ callId }) => callId));
	const byCall = new Map(approvals.map((approval) => [approval.callId, approval]));
	const deferred = candidates.filter(
		({ callId, since }) => isUntaken(byCall.get(callId)) && now < since + LINK_PATIENCE_MS,
	);
	const stillDeferred = new Set(deferred);
	for (const one of candidates) {
		if (stillDeferred.has(one)) found.delete(one.seq);
		else if (!found.has(one.seq)) {
			const [entry] = await store.feed.after(one.seq - 1, 1);
			if (entry?.seq === one.seq) found.set(entry.seq, entry.record);
		}
	}

	const items = [...found]
		.sort(([one], [other]) => one - other)
		.map(([, record]) => itemOf(record, byCall.get(record.callId ?? '')));
	return { items, place: { version: 1, seq, deferred } };
}

/** Who may decide a call is known only once a node waits for it, a moment after its record. */
function isUntaken(approval: Approval | undefined): boolean {
	return approval?.status === 'pending' && !progressOf(approval).terms;
}

function itemOf(record: AuditRecord, approval: Approval | undefined): TriggerItem {
	// Only records that have an event are wanted.
	const event = eventOf(record)!;
	const item: TriggerItem = { event, summary: headline(record, event), ...record };
	const terms = event === 'held' && approval?.status === 'pending' && progressOf(approval).terms;
	if (!terms) return item;
	const deadline = new Date(terms.deadline).toISOString();
	// Anyone who can edit any workflow can add this trigger, so a link that is enough to decide stays out.
	return { ...item, review: terms.sharesLink ? { url: terms.sentLink, deadline } : { deadline } };
}
