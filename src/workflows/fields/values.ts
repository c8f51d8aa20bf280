import { parseJson } from '../../base/json/parse';
import type { JsonValue } from '../../base/json/value';
import { PolicyError } from '../../core/policy/error';
import { fieldText } from './read';

// An empty field gives undefined, which leaves its key out of the policy. What cannot be read is
// passed on as it was typed, so that the policy's own error names the key.

type Field = JsonValue | undefined;

/** A part of a policy, in which a key may be left out. */
export type PartialPolicy = Record<string, unknown>;

export function listInField(field: Field, separator: 'comma' | 'line' = 'comma') {
	if (Array.isArray(field)) return unlessEmpty(field);
	const entries = fieldText(field)?.split(separator === 'comma' ? /[,\r\n]/ : /[\r\n]/) ?? [];
	return unlessEmpty(entries.map((entry) => entry.trim()).filter(Boolean));
}

/** The entries of Same Arguments, each written as `name` or `ours=theirs`. */
export function pairsInField(field: Field): Array<[ours: string, theirs: string]> | undefined {
	return listInField(field)?.map((pair) => {
		const [ours, theirs = ours] = String(pair).split('=');
		return [ours.trim(), theirs.trim()];
	});
}

export function numberInField(field: Field) {
	if (typeof field === 'number') return field;
	const text = fieldText(field);
	return text !== undefined && /^-?(\d+(\.\d+)?|\.\d+)$/.test(text) ? Number(text) : text;
}

export function jsonOf(field: Field, label: string): Field {
	if (typeof field !== 'string') return field ?? undefined;
	if (field.trim() === '') return undefined;
	const parsed = parseJson(field.trim());
	if ('value' in parsed) return parsed.value;
	throw new PolicyError([{ key: label, message: `It cannot be read as JSON: ${parsed.detail}.` }]);
}

export function unlessEmpty<Entry>(list: Entry[]): Entry[] | undefined {
	return list.length > 0 ? list : undefined;
}
