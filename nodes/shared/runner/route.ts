import type { KeyObject } from 'node:crypto';
import type { INodeExecutionData } from 'n8n-workflow';
import type { Verdict } from '../../../src/base/finding';
import type { JsonValue } from '../../../src/base/json/value';
import type { GateName } from '../../../src/core/decision';
import type { Outcome } from '../../../src/engine/conclusion';
import { leaveNotes, type Note } from '../actions/notes';
import { addsGate, wayAhead } from '../actions/wiring';
import { dataOf, leadingField, withGate } from '../gate-field';
import { Attempts } from './attempts';
import { OUTPUT } from './outputs';
import { stamper } from './stamp';
import type { Batch, ItemRequest } from './types';
import { nodeOf } from '../node';

const OUTPUT_FOR: Record<Verdict, number> = {
	allow: OUTPUT.allowed,
	review: OUTPUT.held,
	abstain: OUTPUT.held,
	block: OUTPUT.blocked,
};

type Decided = Outcome<ItemRequest>;

/** Sends each item to its output, and each record to Audit. */
export function route(
	outcomes: Decided[],
	items: INodeExecutionData[],
	gate: GateName,
	batch: Batch,
	{ key, linkTo }: { key?: KeyObject; linkTo?: (callId: string) => string },
): INodeExecutionData[][] {
	const { context, routeReplies, wired } = batch;
	const outputs: INodeExecutionData[][] = routeReplies ? [[], [], [], [], []] : [[], [], [], []];
	const notes: Note[][] = [[], [], []];
	const attempts = new Attempts(batch);
	const stamp = stamper(gate, batch, attempts, key);
	const stampsAllowed = addsGate(nodeOf(context));
	const mayMeetGate = wired && wayAhead(context).passed.size > 1;

	for (const group of leavingTogether(outcomes)) {
		const fields = group.map(stamp);
		const field = fields.length > 1 ? leadingField(fields) : fields[0];
		const { request, offer } = group[fields.indexOf(field)];
		const { itemIndex, callId, reading } = request;
		const { json, binary } = items[itemIndex];
		const isRoutedReply = routeReplies && field.verdict === 'allow' && reading?.kind === 'reply';
		const output = isRoutedReply ? OUTPUT.noCall : OUTPUT_FOR[field.verdict];
		const stamped = stampsAllowed || field.verdict !== 'allow';
		const shown = offer && linkTo ? { ...field, review: { url: linkTo(callId), ...offer } } : field;

		outputs[output].push(
			stamped
				? withGate(items[itemIndex], itemIndex, shown)
				: { json, ...(binary && { binary }), pairedItem: { item: itemIndex } },
		);
		for (const { record } of group) {
			outputs[OUTPUT.audit].push({ json: dataOf(record), pairedItem: { item: itemIndex } });
		}
		if (!wired) continue;
		// A fingerprint can cost further expressions, and only a later gate or a checkpoint reads it.
		const isCompared = output === OUTPUT.held || (output === OUTPUT.allowed && mayMeetGate);
		const calls = group.map(({ request: { fingerprint }, decision: { call } }, at) => ({
			name: call?.name,
			field: fields[at],
			fingerprint: isCompared && call ? fingerprint?.() : undefined,
		}));
		notes[output].push({ calls, stamped, displaced: json.gate as JsonValue | undefined });
	}
	attempts.save();
	if (wired) leaveNotes(context, notes);
	return outputs;
}

/** Each proposed call becomes an item of its own, but the next nodes of an item share it. */
function* leavingTogether(outcomes: Decided[]): Generator<Decided[]> {
	let start = 0;
	for (const [index, { request }] of outcomes.entries()) {
		const { together } = request;
		if (together !== undefined && together === outcomes[index + 1]?.request.together) continue;
		yield outcomes.slice(start, index + 1);
		start = index + 1;
	}
}
