import type { INodeExecutionData } from 'n8n-workflow';
import { parsePath } from '../../../src/base/json/path';
import type { JsonObject, JsonValue } from '../../../src/base/json/value';
import { DEFAULT_MAX_BYTES, readCall, readProposals } from '../../../src/core/proposal';
import type { Reading } from '../../../src/core/proposal/types';
import { unreadable } from '../../../src/core/proposal/unreadable';
import type { ReceiptTrust } from '../../../src/core/receipt/carried';
import { incomingOf, stoppedEarlier } from '../../../src/core/receipt/incoming';
import { quote } from '../../../src/base/text';
import {
	objectOf,
	parameter,
	perItem,
	rowsOf,
	fieldText,
	type ParameterContext,
} from '../parameters';
import type { Batch, GateNode, Intake } from './types';

type ItemReader = (item: INodeExecutionData, itemIndex: number) => Reading[];

/** Reads each item's proposals, and joins them with what its `gate` field carries. */
export function proposalIntake(
	{ name }: GateNode,
	{ context }: Batch,
	trust: ReceiptTrust,
): Intake {
	const items = context.getInputData();
	const read = itemReader(context);
	const partsOf = (index: number) => {
		const readings = read(items[index], index);
		const field = items[index].json.gate as JsonValue | undefined;
		const stopped = name === 'enforceToolCall' ? stoppedEarlier(readings, field) : undefined;
		const { attempt } = objectOf(field);
		const parts = stopped ? [stopped] : incomingOf(readings, field, trust);
		return parts.map(({ reading, carried, refusal }) => ({
			reading,
			carried,
			refusal,
			readings,
			attempt,
		}));
	};
	return { items, partsOf };
}

export function maxBytesOf(context: ParameterContext): number {
	const megabytes = Number(objectOf(parameter(context, 'options')).maxProposalSize);
	return megabytes > 0 ? Math.round(megabytes * 2 ** 20) : DEFAULT_MAX_BYTES;
}

/** Reads from where the node's parameters say the proposals are. */
function itemReader(context: ParameterContext): ItemReader {
	const maxBytes = maxBytesOf(context);
	const source = parameter(context, 'proposalSource');
	if (source === 'mapped') return mappedReader(context, maxBytes);
	if (source !== 'field') return remembering((json) => readProposals(json, { maxBytes }));

	const field = fieldText(parameter(context, 'proposalField')) ?? '';
	if (parsePath(field)) return remembering((json) => readProposals(json, { field, maxBytes }));
	const message = `Field Name is ${quote(field)}. Give the field's name, such as output, not its value.`;
	return () => [unreadable('proposal.missing', message)];
}

function mappedReader(context: ParameterContext, maxBytes: number): ItemReader {
	const [name, rows, reason, counterPosition] = [
		'mappedTool',
		'mappedArguments',
		'mappedReason',
		'mappedCounterPosition',
	].map((key) => perItem(context, key));
	return (_item, index) => {
		const args = rowsOf(rows(index), 'argument').map((row) => [fieldText(row.name), row.value]);
		const parts = {
			name: fieldText(name(index)),
			args: Object.fromEntries(args.filter(([key]) => key !== undefined)),
			reason: reason(index),
			counterPosition: counterPosition(index) || undefined,
		};
		return [readCall(parts, maxBytes)];
	};
}

/** An earlier gate makes one item of each call, all with the same output: read that only once. */
function remembering(read: (json: JsonObject) => Reading[]): ItemReader {
	let last: { json: JsonObject; readings: Reading[] } | undefined;
	return (item) => {
		const json = item.json as JsonObject;
		if (last && sameButForGate(json, last.json)) return last.readings;
		const readings = read(json);
		last = readings.length > 1 && json.gate ? { json, readings } : undefined;
		return readings;
	};
}

function sameButForGate(one: JsonObject, other: JsonObject): boolean {
	const keys = Object.keys(one);
	return (
		one.gate !== undefined &&
		keys.length === Object.keys(other).length &&
		keys.every((key) => key === 'gate' || one[key] === other[key])
	);
}
