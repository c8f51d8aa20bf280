import type { INodeCredentialDescription, INodeProperties } from 'n8n-workflow';
import { storeCredentials, storeProperties } from '../shared/store';

const WITH_PROXY = { show: { authentication: ['proxyHeader'] } };

export const credentials: INodeCredentialDescription[] = [
	{
		name: 'httpBasicAuth',
		displayName: 'Approver',
		required: true,
		displayOptions: { show: { authentication: ['basicAuth'] } },
	},
	{
		name: 'httpHeaderAuth',
		displayName: "Proxy's Secret",
		required: true,
		displayOptions: { show: { ...WITH_PROXY.show, proxySendsSecret: [true] } },
	},
	...storeCredentials,
];

export const properties: INodeProperties[] = [
	{
		displayName:
			'Connect <b>Review</b> to a message that sends <code>$json.gate.review.url</code>, and the message to this node. Put it lowest on the canvas: branches below it wait too.',
		name: 'wiringNotice',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Time to Decide',
		name: 'timeout',
		type: 'number',
		typeOptions: { minValue: 0 },
		default: 24,
		description: 'A call that is not decided in this time leaves by Not Approved',
	},
	{
		displayName: 'Unit',
		name: 'timeoutUnit',
		type: 'options',
		noDataExpression: true,
		options: [
			{ name: 'Seconds', value: 'seconds' },
			{ name: 'Minutes', value: 'minutes' },
			{ name: 'Hours', value: 'hours' },
			{ name: 'Days', value: 'days' },
		],
		default: 'hours',
	},
	{
		displayName: 'Authentication',
		name: 'authentication',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'None',
				value: 'none',
				description: 'Whoever has the link decides, and types their own name',
			},
			{
				name: 'Basic Auth',
				value: 'basicAuth',
				description: 'The browser asks for a user and a password',
			},
			{
				name: 'Header From a Proxy',
				value: 'proxyHeader',
				description: 'A proxy in front of n8n signs the person in and names them',
			},
		],
		default: 'none',
	},
	{
		displayName: 'Header With the Name',
		name: 'nameHeader',
		type: 'string',
		noDataExpression: true,
		required: true,
		default: 'X-Forwarded-User',
		description: 'The proxy must overwrite this header on every request',
		displayOptions: WITH_PROXY,
	},
	{
		displayName: 'Approvers',
		name: 'approvers',
		type: 'string',
		noDataExpression: true,
		default: '',
		placeholder: 'e.g. ann@example.com, ben@example.com',
		description: 'The names that may decide. Leave it empty for all whom the proxy lets in.',
		displayOptions: WITH_PROXY,
	},
	{
		displayName: 'Proxy Sends a Secret',
		name: 'proxySendsSecret',
		type: 'boolean',
		noDataExpression: true,
		default: false,
		description:
			'Whether to demand a secret header too. Switch it on unless n8n can be reached through the proxy alone.',
		displayOptions: WITH_PROXY,
	},
	...storeProperties,
];
