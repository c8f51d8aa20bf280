import type { INodeProperties } from 'n8n-workflow';

/** `evidence.origin`, in version 2. */
export const ORIGIN_FIELDS: INodeProperties[] = [
	{
		displayName: 'Hold Planted Values',
		name: 'checkOrigin',
		type: 'boolean',
		default: true,
		description:
			"Whether to hold a call whose recipient, link, account or record comes only from text that an outsider may have written, such as an email's body or a web page",
	},
	{
		displayName: 'Trusted Sources',
		name: 'originTrust',
		type: 'string',
		default: '',
		placeholder: 'e.g. Get_Contacts, Search_Handbook',
		description:
			'Tools and earlier nodes whose text only your own people write. Separate several with commas. <code>*</code> stands for any text.',
		displayOptions: { show: { checkOrigin: [true] } },
	},
];
