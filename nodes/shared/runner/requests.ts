import type { KeyObject } from 'node:crypto';
import type { INodeExecutionData } from 'n8n-workflow';
import { newId } from '../../../src/base/id';
import type { JsonValue } from '../../../src/base/json/value';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import type { Policy } from '../../../src/core/policy/policy';
import type { ReceiptTrust } from '../../../src/core/receipt/carried';
import { incomingOf, stoppedEarlier } from '../../../src/core/receipt/incoming';
import { faultOf } from '../../../src/engine/faults';
import { NO_SOURCE, type Evidence } from '../../../src/engine/request';
import { hostFor } from '../host';
import { itemReader } from './read';
import type { Batch, GateNode, ItemRequest } from './types';

/** A request for every call of every item. An error refuses its own item and no other. */
export function requestsFor(
	gate: GateNode,
	items: INodeExecutionData[],
	{ context, node, executionId, now, state, routeReplies: acceptsReplies }: Batch,
	policy: Policy | undefined,
	keys: readonly KeyObject[],
): ItemRequest[] {
	const seen = (state.seen[node] ??= {});
	const maxAgeSeconds = policy?.document.receiptMaxAgeSeconds ?? Infinity;
	const trust: ReceiptTrust = { keys, executionId, node, now, maxAgeSeconds };
	const releases = gate.name === 'enforceToolCall';
	const shared = executionId !== context.getExecutionId();
	const taken = new Set<string>();
	// Inside the loop, so that a parameter that fails refuses each item and loses none.
	const setUp = once(() => ({
		read: itemReader(context),
		readEvidence: policy && gate.gatherEvidence?.(context, policy),
		host: hostFor(context),
	}));

	const requestsOf = (item: INodeExecutionData, itemIndex: number): ItemRequest[] => {
		const { read, readEvidence, host } = setUp();
		const readings = read(item, itemIndex);
		const { evidence, conversation } = readEvidence?.(itemIndex) ?? NO_SOURCE;
		const source = {
			readings,
			evidence: readEvidence ? once<Evidence>(evidence) : evidence,
			conversation,
		};
		const field = item.json.gate as JsonValue | undefined;
		const stopped = releases ? stoppedEarlier(readings, field) : undefined;

		return (stopped ? [stopped] : incomingOf(readings, field, trust)).map((incoming) => {
			const { reading, carried, refusal } = incoming;
			const spent = !!carried && (state.spent[carried.callId] || taken.has(carried.callId));
			if (carried && releases && policy?.mode === 'enforce') taken.add(carried.callId);
			// A second release of one call is a call of its own, in the trail and to a reviewer.
			const callId = carried && !spent ? carried.callId : newId();
			const earlier = carried && {
				receipts: carried.receipts,
				spent,
				shared,
				evidence: carried.evidence,
				bases: state.evidence[carried.callId],
			};
			return {
				itemIndex,
				callId,
				reading,
				source,
				host,
				now,
				seen,
				acceptsReplies,
				carried,
				earlier,
				refusal,
			};
		});
	};

	return items.flatMap((item, itemIndex) => {
		try {
			return requestsOf(item, itemIndex);
		} catch (error) {
			const refusal = faultOf(error);
			return {
				itemIndex,
				callId: newId(),
				source: NO_SOURCE,
				host: UNKNOWN_HOST,
				now,
				seen,
				refusal,
			};
		}
	});
}

function once<Value extends object>(make: () => Value): () => Value {
	let value: Value | undefined;
	return () => (value ??= make());
}
