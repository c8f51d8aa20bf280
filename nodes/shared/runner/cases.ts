import type { KeyObject } from 'node:crypto';
import type { INodeExecutionData } from 'n8n-workflow';
import { verdictOf } from '../../../src/core/decision';
import type { Finding } from '../../../src/base/finding';
import { assess, failure, refusal, type GateContext } from '../../../src/engine/gates/gate';
import { newId } from '../../../src/base/id';
import type { JsonValue } from '../../../src/base/json/value';
import type { Policy } from '../../../src/core/policy/policy';
import type { ReceiptTrust } from '../../../src/core/receipt/carried';
import { incomingOf, stoppedEarlier } from '../../../src/core/receipt/incoming';
import type { Receipt } from '../../../src/core/receipt/receipt';
import { hostFor } from '../host';
import { itemReader } from './read';
import type { Batch, Case, EvidenceReader, GateNode } from './types';

const NO_RECEIPTS: readonly Receipt[] = [];

export interface Footing {
	policy: Policy;
	keys: readonly KeyObject[];
	readEvidence: EvidenceReader;
}

/** Assesses every call of every item. An error blocks its own item and no other. */
export function assessItems(
	{ gate }: GateNode,
	items: INodeExecutionData[],
	{ context, node, executionId, now, state, routeReplies }: Batch,
	{ policy, keys, readEvidence }: Footing,
): Case[] {
	const read = itemReader(context);
	const host = hostFor(context);
	const seen = (state.seen[node] ??= {});
	const maxAgeSeconds = policy.document.receiptMaxAgeSeconds;
	const verifier: ReceiptTrust = { keys, executionId, node, now, maxAgeSeconds };
	const releases = gate.name === 'enforceToolCall';
	const usesUpReceipts = releases && policy.mode === 'enforce';
	const cases: Case[] = [];

	const assessItem = (item: INodeExecutionData, itemIndex: number) => {
		const readings = read(item, itemIndex);
		const field = item.json.gate as JsonValue | undefined;
		let gathered: ReturnType<EvidenceReader> | undefined;
		const evidence = () => (gathered ??= readEvidence(itemIndex));
		const stopped = releases ? stoppedEarlier(readings, field) : undefined;

		for (const incoming of stopped ? [stopped] : incomingOf(readings, field, verifier)) {
			const { reading, carried } = incoming;
			const spent = carried !== undefined && state.spent[carried.callId] === true;
			const receipts = carried?.receipts ?? NO_RECEIPTS;
			const known: GateContext = {
				policy,
				host,
				now,
				readings,
				routeReplies,
				receipts,
				spent,
				seen,
				evidence,
			};
			const assessment = assess(gate, reading, known);
			if (incoming.refusal) assessment.findings.unshift(incoming.refusal);
			if (carried && usesUpReceipts && verdictOf(assessment.findings) !== 'block') {
				state.spent[carried.callId] = true;
			}
			// A second release of one call is a call of its own, in the trail and to a reviewer.
			const callId = carried && !spent ? carried.callId : newId();
			cases.push({ itemIndex, callId, reading, carried, assessment, evidence });
		}
	};

	for (const [itemIndex, item] of items.entries()) {
		try {
			assessItem(item, itemIndex);
		} catch (error) {
			cases.push({ itemIndex, callId: newId(), assessment: refusal(failure(error)) });
		}
	}
	return cases;
}

/** Blocks every item for one reason, and still shows what each proposed, where that can be read. */
export function refuseItems(items: INodeExecutionData[], { context }: Batch, why: Finding): Case[] {
	const read = orUndefined(() => itemReader(context));
	return items.flatMap((item, itemIndex) => {
		const readings = orUndefined(() => read?.(item, itemIndex));
		// An item from an earlier gate stands for one call, however many its output holds.
		const own = readings && (readings.length === 1 || !item.json.gate) ? readings : [undefined];
		return own.map((reading) => ({
			itemIndex,
			callId: newId(),
			reading,
			assessment: refusal(why, reading),
		}));
	});
}

function orUndefined<Value>(get: () => Value): Value | undefined {
	try {
		return get();
	} catch {
		return undefined;
	}
}
