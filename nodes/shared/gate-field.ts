import type { IDataObject, INodeExecutionData } from 'n8n-workflow';
import type { ReviewResult } from '../../src/engine/approval/ruling';
import type { Decision, GateName } from '../../src/core/decision';
import type { JsonObject } from '../../src/base/json/value';
import type { Call } from '../../src/core/proposal/types';
import type { CallContext } from '../../src/core/receipt/carried';
import type { Receipt } from '../../src/core/receipt/receipt';
import { summarize } from '../../src/core/summary';

/** The one field that a gate adds to an item. */
export interface GateField extends Decision, CallContext {
	by: GateName;
	callId: string;
	/** One line, safe to post to chat. */
	summary: string;
	/** The call, wherever `call` is absent because it was not released. */
	proposed?: Call;
	receipts?: Receipt[];
	/** The same for every delivery of one released call. */
	idempotencyKey?: string;
	attempt?: number;
	retry?: boolean;
	review?: JsonObject;
	approval?: ReviewResult;
}

/** `call` is set only for an allowed call, so that a wrong wire finds nothing to run. */
export function gateField(
	by: GateName,
	callId: string,
	decision: Decision,
	{ premise, counterPosition }: CallContext = {},
): GateField {
	const { verdict, enforced, wouldBe, reasons, call, feedback, evidence, missing, judge } =
		decision;
	const field: GateField = { verdict, enforced, summary: summarize(decision), reasons, by, callId };
	if (wouldBe) field.wouldBe = wouldBe;
	if (call) field[verdict === 'allow' ? 'call' : 'proposed'] = call;
	if (feedback) field.feedback = feedback;
	if (premise !== undefined) field.premise = premise;
	if (counterPosition !== undefined) field.counterPosition = counterPosition;
	if (evidence) field.evidence = evidence;
	if (missing) field.missing = missing;
	if (decision.unchecked) field.unchecked = decision.unchecked;
	if (judge) field.judge = judge;
	return field;
}

/** n8n's type for an item's JSON takes no interface, however plain. */
export function dataOf(value: object): IDataObject {
	return value as IDataObject;
}

/** Leaves out the item's `error`, for which n8n would replace all of its fields. */
export function withGate(
	item: INodeExecutionData,
	index: number,
	gate: object,
): INodeExecutionData {
	const stamped: INodeExecutionData = { json: { ...item.json, gate }, pairedItem: { item: index } };
	if (item.binary) stamped.binary = item.binary;
	return stamped;
}

/** Of the fields of one item's calls, the one that says why the item was stopped. */
export function leadingField(fields: GateField[]): GateField {
	return (
		fields.find(
			({ reasons }) => reasons.length > 0 && reasons.every(({ code }) => code !== 'gate.together'),
		) ?? fields[0]
	);
}
