import { parseJson } from '../base/json/parse';
import { isObject, type JsonObject } from '../base/json/value';
import { quote } from '../base/text';
import { isoTimeOf } from '../core/rules/values';
import { isTimeZone } from '../core/rules/zones';
import { UsageError } from './command';

/** What rules read, and a workflow would supply. */
export const CIRCUMSTANCE_OPTIONS = {
	trusted: { value: 'JSON', help: 'The trusted values, as in {"role":"clerk"}' },
	'time-zone': { value: 'ZONE', help: 'In which rules read the clock (default: UTC)' },
} as const;

export function readTrusted(text: string | undefined): JsonObject | undefined {
	if (text === undefined) return undefined;
	const parsed = parseJson(text.trim());
	if ('value' in parsed && isObject(parsed.value)) return parsed.value;
	throw new UsageError(
		`--trusted takes a JSON object such as {"role":"clerk"}, not ${quote(text)}.`,
	);
}

export function readTimeZone(name: string | undefined): string | undefined {
	if (name === undefined || isTimeZone(name)) return name;
	throw new UsageError(`--time-zone takes a name such as Europe/Berlin, not ${quote(name)}.`);
}

export function readNow(text: string | undefined): number | undefined {
	const time = isoTimeOf(text);
	if (text === undefined || time !== undefined) return time;
	throw new UsageError(`--now takes a time such as 2030-01-31T16:00:00Z, not ${quote(text)}.`);
}
