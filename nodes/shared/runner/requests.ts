import type { KeyObject } from 'node:crypto';
import type { INodeExecutionData } from 'n8n-workflow';
import { once } from '../../../src/base/collections';
import { newId } from '../../../src/base/id';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import type { Policy } from '../../../src/core/policy/policy';
import type { ReceiptTrust } from '../../../src/core/receipt/carried';
import { faultOf } from '../../../src/engine/faults';
import { receiptMaxAgeOf } from '../../../src/engine/layers';
import { NO_SOURCE, type RequestSource } from '../../../src/engine/request';
import { Turns } from '../../../src/engine/turns';
import { engineData } from '../engine';
import { hostFor } from '../host';
import { proposalIntake } from './read';
import type { Batch, GateNode, Intake, ItemRequest } from './types';

/** A request for every call of every item. An error refuses its own item and no other. */
export async function requestsFor(
	gate: GateNode,
	batch: Batch,
	policy: Policy | undefined,
	keys: readonly KeyObject[],
): Promise<{ items: INodeExecutionData[]; requests: ItemRequest[] }> {
	const { context, node, now, state, wired } = batch;
	const seen = (state.seen[node] ??= {});
	const trust = trustIn(batch, policy, keys);
	const refusal = (itemIndex: number, error: unknown): ItemRequest => {
		const [source, host] = [NO_SOURCE, UNKNOWN_HOST];
		return { itemIndex, callId: newId(), source, host, now, seen, refusal: faultOf(error) };
	};

	let items = context.getInputData();
	const requests: ItemRequest[] = [];
	try {
		const intake = wired
			? await (await import('./read-next-node')).nextNodeIntake(gate, batch, policy, trust)
			: proposalIntake(gate, batch, trust);
		const requestsOf = requestBuilder(gate, batch, policy, intake, trust);
		items = intake.items;
		const turns = new Turns();
		for (const itemIndex of items.keys()) {
			try {
				for (const request of requestsOf(itemIndex)) requests.push(request);
			} catch (error) {
				requests.push(refusal(itemIndex, error));
			}
			if (turns.isOver) await turns.next();
		}
		return { items, requests };
	} catch (error) {
		return { items, requests: items.map((_, itemIndex) => refusal(itemIndex, error)) };
	}
}

function trustIn(
	batch: Batch,
	policy: Policy | undefined,
	keys: readonly KeyObject[],
): ReceiptTrust {
	const { context, node, executionId, now, state } = batch;
	const maxAgeSeconds = policy ? receiptMaxAgeOf(policy) : Infinity;
	const { runData } = engineData(context).resultData;
	// Every gate that runs makes its entry in `seen`, so one without has only kept or pinned data.
	const isKept = (name: string) => Object.hasOwn(runData, name) && !Object.hasOwn(state.seen, name);
	return { keys, executionId, node, now, maxAgeSeconds, isKept: state.trial ? isKept : undefined };
}

function requestBuilder(
	gate: GateNode,
	{ context, node, executionId, now, state, wired, routeReplies: acceptsReplies }: Batch,
	policy: Policy | undefined,
	{ partsOf }: Intake,
	{ isKept }: ReceiptTrust,
): (itemIndex: number) => ItemRequest[] {
	const readEvidence = policy && gate.gatherEvidence?.(context, policy);
	const host = hostFor(context);
	const usesUpReceipts = gate.name === 'enforceToolCall' && policy?.mode === 'enforce';
	const shared = executionId !== context.getExecutionId();
	const taken = new Set<string>();

	return (itemIndex) => {
		const parts = partsOf(itemIndex);
		const readings = parts[0].readings ?? parts.map(({ reading }) => reading);
		const gathered = readEvidence?.(itemIndex);
		const source: RequestSource = gathered
			? { ...gathered, readings, evidence: once(gathered.evidence) }
			: { readings, evidence: NO_SOURCE.evidence };
		const together = wired && parts.length > 1 ? itemIndex : undefined;

		return parts.map(({ reading, carried, refusal, attempt, fingerprint }, position) => {
			const spent = !!carried && (state.spent[carried.callId] || taken.has(carried.callId));
			if (carried && usesUpReceipts) taken.add(carried.callId);
			// A second release of one call is a call of its own, and so is another trial of it.
			const isNew = !carried || spent || carried.receipts.some((one) => isKept?.(one.node));
			const earlier = carried && {
				receipts: carried.receipts,
				spent,
				shared,
				evidence: carried.evidence,
				bases: state.evidence[carried.callId],
			};
			// The next nodes of one item share its counter-position, which is no repetition.
			const seen = (state.seen[wired && position > 0 ? `${node}\n${position}` : node] ??= {});
			const callId = isNew ? newId() : carried.callId;
			return {
				itemIndex,
				callId,
				reading,
				source,
				host,
				now,
				seen,
				acceptsReplies,
				wired,
				together,
				carried,
				earlier,
				refusal,
				attempt,
				fingerprint,
			};
		});
	};
}
