import { type JsonObject, type JsonValue } from '../../../base/json/value';
import { draftOf } from '../../proposal/shapes';
import { idOfCall, vendorCall, type VendorCall } from '../../proposal/vendors/calls';
import { resultWithin, vendorResult, type VendorResult } from '../../proposal/vendors/results';
import type { Run } from '../../run';
import type { Recorder } from './recorder';
import { argumentsOf, nonEmptyText } from './shared';

const FAILED_STATUSES = new Set<unknown>([
	'error',
	'failed',
	'incomplete',
	'in_progress',
	'calling',
]);

/** Records a part of the model's turn, which holds the results of the tools that its vendor ran. */
export function recordPart(part: JsonObject, recorder: Recorder, call = vendorCall(part)): void {
	if (!call) return recordResult(vendorResult(part), recorder);
	const tool = recordCall(call, recorder);
	const result = call.state === 'ran' ? resultWithin(part) : undefined;
	if (result) recorder.answer(nonEmptyText(call.id), outcomeIn(result), tool);
}

/** Answers with the tool's name. */
export function recordCall({ fields, id }: VendorCall, recorder: Recorder): string | undefined {
	const { names, args } = draftOf(fields);
	const tool = nonEmptyText(names[0] as JsonValue);
	recorder.call(tool, argumentsOf(args[0] as JsonValue), nonEmptyText(id));
	return tool;
}

export function recordResult(result: VendorResult | undefined, recorder: Recorder): void {
	if (!result) return;
	const { name, tool_name, toolName } = result.holder;
	const tool = nonEmptyText(name ?? tool_name ?? toolName);
	recorder.answer(nonEmptyText(idOfCall(result.holder)), outcomeIn(result), tool);
}

function outcomeIn({
	value,
	holder,
	failed,
}: VendorResult): Pick<Run, 'result' | 'isError' | 'time'> {
	const isError =
		failed ||
		holder.is_error === true ||
		holder.isError === true ||
		Boolean(holder.error) ||
		FAILED_STATUSES.has(holder.status);
	const time = timeOf(holder.timestamp ?? holder.created_at);
	return {
		result: value,
		...(isError && { isError }),
		...(Number.isFinite(time) && { time }),
	};
}

/** As milliseconds this is 1973, and as seconds it is the year 5138. */
const SMALLEST_MILLISECONDS = 1e11;

function timeOf(stamp: JsonValue | undefined): number {
	if (typeof stamp === 'number') return stamp < SMALLEST_MILLISECONDS ? stamp * 1000 : stamp;
	return typeof stamp === 'string' ? Date.parse(stamp) : NaN;
}
