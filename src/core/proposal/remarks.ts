import { parseJson } from '../../base/json/parse';
import { Snapshots } from '../../base/json/snapshot';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { readProposals } from '.';
import { scanText } from './text/scan';
import { remarksOf } from './shapes';
import type { Proposal } from './types';

export type Remarks = Pick<Proposal, 'reason' | 'counterPosition'>;

/**
 * The reason and the counter-position in a model's output, for a call that is read from elsewhere.
 * The output need not propose a call: `{ to, body, reason, counter_position }` will do.
 */
export function readRemarks(item: JsonObject, maxBytes: number): Remarks {
	const readings = readProposals(item, { maxBytes });
	const [reading] = readings;
	if (reading.kind === 'call') {
		// Of several proposals, none is known to be about this call.
		const { reason, counterPosition } = reading.proposal;
		return readings.length === 1 ? { reason, counterPosition } : {};
	}
	const objects = reading.kind === 'reply' ? objectsIn(reading.output) : [];
	const { reason, counterPosition } = [item, ...objects].reduce(
		(outer, object) => remarksOf(object, outer),
		remarksOf({}),
	);
	const snapshots = new Snapshots(maxBytes);
	const remarks = {
		reason: typeof reason === 'string' ? `${snapshots.copy(reason)}` : undefined,
		counterPosition: counterPosition === undefined ? undefined : snapshots.copy(counterPosition),
	};
	return snapshots.problem ? {} : remarks;
}

function objectsIn(output: JsonValue): JsonObject[] {
	if (typeof output !== 'string') return isObject(output) ? [output] : [];
	return scanText(output).candidates.flatMap(({ json, cutOff }) => {
		const parsed = cutOff ? undefined : parseJson(json);
		return parsed && 'value' in parsed && isObject(parsed.value) ? [parsed.value] : [];
	});
}
