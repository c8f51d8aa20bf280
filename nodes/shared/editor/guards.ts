import type { INodeProperties, INodePropertyCollection } from 'n8n-workflow';
import type { Field } from '../../../src/core/guards/fields';
import type { GuardKind } from '../../../src/core/guards/kind';
import { GUARD_KINDS, guardKind } from '../../../src/core/guards/registry';
import { PRESETS, type Preset } from '../../../src/workflows/fields/presets';
import { byLabel } from './collections';

export const ON_FAIL: INodeProperties = {
	displayName: 'On Fail',
	name: 'onFail',
	type: 'options',
	options: [
		{ name: 'Block', value: 'block' },
		{ name: 'Send to Review', value: 'review' },
	],
	default: 'block',
	description: 'What happens to a call that breaks this guard',
};

const OPTIONAL: INodeProperties = {
	displayName: 'Argument May Be Missing',
	name: 'optional',
	type: 'boolean',
	default: false,
	description: 'Whether a call without this argument passes the guard',
};

/** What a guard without an argument applies to. */
const ROLE_WORDS: Partial<Record<string, string>> = {
	email: 'recipient',
	url: 'URL',
	sql: 'query',
	shell: 'command',
	path: 'file path',
};

/** Every preset and every kind of guard, each one click away. */
export function guardsProperty(
	label: string,
	description: string,
	version: number,
): INodeProperties {
	const argument = version === 1 ? argumentProperty : argumentOrRoleProperty;
	const presets = PRESETS.map((preset) => presetGroup(preset, argument(guardKind(preset.kind))));
	const kinds = GUARD_KINDS.map((kind) => kindGroup(kind, argument(kind)));
	return {
		displayName: label,
		name: 'guards',
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: 'Add Guard',
		default: {},
		description,
		options: [presets, kinds].flatMap(byLabel),
	};
}

function kindGroup(kind: GuardKind, argument: INodeProperties): INodePropertyCollection {
	const fields = Object.entries(kind.fields).map(([name, field]) => fieldProperty(name, field));
	return {
		name: kind.kind,
		displayName: kind.label,
		values: [argument, ...fields, ON_FAIL, OPTIONAL],
	};
}

function presetGroup(
	{ name, label, kind, fields, optional }: Preset,
	argument: INodeProperties,
): INodePropertyCollection {
	const guard = guardKind(kind);
	const shown = (key: string) => fieldProperty(key, guard.fields[key]);
	const filled = Object.entries(fields).map(([key, value]) => ({ ...shown(key), default: value }));
	return {
		name,
		displayName: `Preset: ${label}`,
		values: [argument, ...filled, ...optional.map(shown)],
	};
}

function argumentProperty({ description, exampleArgument }: GuardKind): INodeProperties {
	const property: INodeProperties = {
		displayName: 'Argument',
		name: 'argument',
		type: 'string',
		default: '',
		description: `${description}. Name the argument like <code>query</code> or <code>items[*].price</code>, and separate several with commas.`,
		hint: exampleArgument
			? "The argument's name, not its value"
			: 'Leave empty to check every argument',
	};
	return { ...property, default: exampleArgument ?? '' };
}

/** A guessed name would be wrong for most nodes, so version 2 starts with none. */
function argumentOrRoleProperty(kind: GuardKind): INodeProperties {
	const { exampleArgument } = kind;
	const role = ROLE_WORDS[kind.kind];
	return {
		...argumentProperty(kind),
		default: '',
		...(exampleArgument && { placeholder: `e.g. ${exampleArgument}` }),
		...(role && { hint: `Leave empty to check every ${role}` }),
	};
}

export function fieldProperty(name: string, { label, description, placeholder, control }: Field) {
	const property: INodeProperties = {
		displayName: label,
		name,
		// Also for numbers, since n8n's number field cannot be left empty.
		type: 'string',
		default: '',
		description,
		placeholder,
	};
	if ('default' in control) property.default = control.default;
	if ('choices' in control) {
		property.type = control.type === 'choice' ? 'options' : 'multiOptions';
		property.options = control.choices.map((choice) => ({
			name: choice.label,
			value: choice.value,
		}));
	} else if (control.type === 'boolean') property.type = 'boolean';
	else if (control.type === 'list' && control.separator === 'line') {
		property.typeOptions = { rows: 2 };
		property.hint = 'One per line';
	}
	return property;
}
