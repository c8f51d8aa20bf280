import type {
	INodeCredentialDescription,
	INodeProperties,
	IWebhookDescription,
} from 'n8n-workflow';
import { REVIEW_PATH } from './names';

const WITH_PROXY = { show: { authentication: ['proxyHeader'] } };

/** Where a waiting node serves the review page. */
export const reviewWebhooks = (['GET', 'POST'] as const).map(
	(httpMethod): IWebhookDescription => ({
		name: 'default',
		httpMethod,
		path: REVIEW_PATH,
		responseMode: 'onReceived',
		restartWebhook: true,
		isFullPath: true,
		ndvHideUrl: true,
	}),
);

export const reviewCredentials: INodeCredentialDescription[] = [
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
	{
		name: 'agentGatesReviewersApi',
		displayName: 'Reviewers',
		required: true,
		testedBy: 'agentGatesReviewersTest',
		displayOptions: { show: { authentication: ['reviewerList'] } },
	},
];

const DEADLINE: INodeProperties[] = [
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
];

export const signInProperties: INodeProperties[] = [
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
				name: 'Reviewer List',
				value: 'reviewerList',
				description: 'Each person signs in with a name and a password of their own',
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
];

/** The fields that `openReview` and `serveReview` read. */
export const reviewProperties = [...DEADLINE, ...signInProperties];

export const SHARE_LINK: INodeProperties = {
	displayName: 'Give the Link to Agent Gates Trigger',
	name: 'shareLink',
	type: 'boolean',
	noDataExpression: true,
	default: false,
	description:
		'Whether other workflows get the link even if it needs no password. Anyone who can edit any workflow on this store could then decide.',
};
