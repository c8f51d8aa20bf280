import type { Control } from '../../../src/core/guards/fields';
import { guardKind } from '../../../src/core/guards/registry';
import type { JsonObject, JsonValue } from '../../../src/base/json/value';
import { PolicyError } from '../../../src/core/policy/error';
import { fieldsOf, rowsOf, textOf } from '../parameters';
import { PRESETS, type Preset } from './presets';
import { listOf, numberOf, type Draft } from './values';

/** The editor groups guards by kind, or by preset. */
export function guardsFromFields(collection: JsonValue | undefined): Draft[] {
	return Object.keys(fieldsOf(collection)).flatMap((group) => {
		const preset = PRESETS.find(({ name }) => name === group);
		return rowsOf(collection, group).flatMap((row) =>
			preset ? presetGuards(preset, row) : guardsOf(group, row),
		);
	});
}

/** One guard for each argument that the row names. */
function guardsOf(kind: string, row: JsonObject): Draft[] {
	const guard: Draft = { kind, onFail: row.onFail, optional: row.optional };
	for (const [key, { control }] of Object.entries(guardKind(kind).fields)) {
		guard[key] = valueOf(row[key], control);
	}
	return (listOf(row.argument) ?? [undefined]).map((argument) => ({ ...guard, argument }));
}

function valueOf(field: JsonValue | undefined, control: Control) {
	if (control.type === 'number') return numberOf(field);
	return control.type === 'list' ? listOf(field, control.separator) : field;
}

function presetGuards({ label, kind, fields }: Preset, row: JsonObject): Draft[] {
	// An empty allowlist would turn the preset into a guard that permits everything.
	const empty = Object.keys(fields).find((key) => textOf(row[key]) === undefined);
	if (empty) {
		const message = `${guardKind(kind).fields[empty].label} is empty. Fill it in.`;
		throw new PolicyError([{ key: `Preset ${label}`, message }]);
	}
	const guards = guardsOf(kind, row);
	if (kind !== 'email') return guards;
	return [...guards, ...guardsOf(kind, { ...row, argument: 'cc, bcc', optional: true })];
}
