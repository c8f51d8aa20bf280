import type { INodeProperties, INodePropertyOptions } from 'n8n-workflow';
import { fieldName } from '../../../src/workflows/fields/operands';

export const SOURCE_OPTIONS = {
	argument: {
		name: 'Argument',
		value: 'argument',
		description: "Of the call, or the next node's parameter",
	},
	lookup: {
		name: 'Result of a Lookup',
		value: 'lookup',
		description: 'What an earlier tool returned',
	},
	trusted: { name: 'Trusted Value', value: 'trusted', description: 'Set under Trusted Values' },
	fixed: { name: 'Fixed Value', value: 'fixed' },
	now: { name: 'Date and Time Now', value: 'now' },
} satisfies Record<string, INodePropertyOptions>;

const DETAILS = [
	{
		source: 'argument',
		displayName: 'Argument',
		name: 'argument',
		placeholder: 'e.g. amount',
		description: 'With <code>items[*].quantity</code>, every element must meet the condition',
	},
	{ source: 'trusted', displayName: 'Trusted Value', name: 'trusted', placeholder: 'e.g. role' },
	{ source: 'lookup', displayName: 'Lookup Tool', name: 'tool', placeholder: 'e.g. get_order' },
	{
		source: 'lookup',
		displayName: 'Same Arguments',
		name: 'same',
		placeholder: 'e.g. order_id',
		description:
			'Only a lookup of the same record counts. Separate several with commas. Where the lookup has another name for one, write <code>ours=theirs</code>.',
	},
	{
		source: 'lookup',
		displayName: 'Field of Its Result',
		name: 'field',
		placeholder: 'e.g. total',
	},
];

/** The choice of a value's source, and the fields that each source asks for. */
export function operandFields(choice: INodeProperties, prefix = ''): INodeProperties[] {
	const offered = (choice.options as INodePropertyOptions[]).map(({ value }) => value);
	const details = DETAILS.filter(({ source }) => offered.includes(source)).map(
		({ source, name, ...field }): INodeProperties => ({
			...field,
			name: fieldName(prefix, name),
			type: 'string',
			default: '',
			displayOptions: { show: { [choice.name]: [source] } },
		}),
	);
	return [choice, ...details];
}
