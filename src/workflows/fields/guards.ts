import { ANY_OF } from '../../core/guards/any-of';
import type { Control } from '../../core/guards/fields';
import { guardKind } from '../../core/guards/registry';
import type { JsonObject, JsonValue } from '../../base/json/value';
import { PolicyError } from '../../core/policy/error';
import { rowsOf, fieldText } from './read';
import { PRESETS, type Preset } from './presets';
import { listInField, numberInField, type PartialPolicy } from './values';
import { objectOf } from '../values';

/** The editor groups guards by kind, or by preset. */
export function guardsFromFields(collection: JsonValue | undefined): PartialPolicy[] {
	return Object.keys(objectOf(collection)).flatMap((group) => {
		const preset = PRESETS.find(({ name }) => name === group);
		return rowsOf(collection, group).flatMap((row) =>
			preset ? presetGuards(preset, row) : guardsOf(group, row),
		);
	});
}

/** One guard for each argument that the row names. */
function guardsOf(kind: string, row: JsonObject): PartialPolicy[] {
	const guard: PartialPolicy = { kind, onFail: row.onFail, optional: row.optional };
	for (const [key, { control }] of Object.entries(guardKind(kind).fields)) {
		guard[key] = valueOf(row[key], control);
	}
	return (listInField(row.argument) ?? [undefined]).map((argument) => ({ ...guard, argument }));
}

function valueOf(field: JsonValue | undefined, control: Control) {
	if (control.type === 'number') return numberInField(field);
	return control.type === 'list' ? listInField(field, control.separator) : field;
}

function presetGuards(preset: Preset, row: JsonObject): PartialPolicy[] {
	const guards = filledGuards(preset, row);
	if (!preset.forPersonalData) return guards;
	const ignore = listInField(row.domains)?.concat(listInField(row.addresses) ?? []);
	return guards.map((guard) => ({
		kind: ANY_OF,
		// A call with no recipient is no mail.
		guards: [
			{ ...guard, optional: guard.optional ?? !guard.argument },
			{ kind: 'personal-data', ignore },
		],
	}));
}

function filledGuards({ label, kind, fields }: Preset, row: JsonObject): PartialPolicy[] {
	// An empty allowlist would turn the preset into a guard that permits everything.
	const empty = Object.keys(fields).find((key) => fieldText(row[key]) === undefined);
	if (empty) {
		const message = `${guardKind(kind).fields[empty].label} is empty. Fill it in.`;
		throw new PolicyError([{ key: `Preset ${label}`, message }]);
	}
	const guards = guardsOf(kind, row);
	// Without an argument, the guard already covers every recipient.
	if (kind !== 'email' || !fieldText(row.argument)) return guards;
	return [...guards, ...guardsOf(kind, { ...row, argument: 'cc, bcc', optional: true })];
}
