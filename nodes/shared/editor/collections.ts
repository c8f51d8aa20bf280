import type { INodeProperties } from 'n8n-workflow';

export function byLabel<Entry extends { displayName: string }>(entries: Entry[]): Entry[] {
	return entries.toSorted((a, b) => a.displayName.localeCompare(b.displayName));
}

export function collection(
	label: string,
	name: string,
	fields: INodeProperties[],
	placeholder = 'Add Option',
): INodeProperties {
	return {
		displayName: label,
		name,
		type: 'collection',
		placeholder,
		default: {},
		options: byLabel(fields),
	};
}

/** Rows of a name and a value, such as the arguments of a call. */
export function namedValues(
	label: string,
	name: string,
	row: 'Argument' | 'Value',
): INodeProperties {
	const values: INodeProperties[] = [
		{ displayName: 'Name', name: 'name', type: 'string', default: '' },
		{ displayName: 'Value', name: 'value', type: 'string', default: '' },
	];
	return {
		displayName: label,
		name,
		type: 'fixedCollection',
		typeOptions: { multipleValues: true },
		placeholder: `Add ${row}`,
		default: {},
		options: [{ name: row.toLowerCase(), displayName: row, values }],
	};
}
