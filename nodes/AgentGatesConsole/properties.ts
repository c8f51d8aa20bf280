import type { INodeProperties, INodePropertyOptions, IWebhookDescription } from 'n8n-workflow';
import { POSTED_ROUTES, ROUTES } from '../../src/web/console/routes';
import { reviewCredentials, signInProperties } from '../shared/review/editor';
import { storeCredentials, storeProperties } from '../shared/store';

const webhook = (httpMethod: 'GET' | 'POST', route: string): IWebhookDescription => ({
	name: 'default',
	httpMethod,
	// n8n drops a slash at either end.
	path: `={{ $parameter.path.trim().replace(/[/]$/, "") }}/${route}`,
	isFullPath: true,
	responseMode: 'onReceived',
	ndvHideUrl: route !== '',
});

/** A path with a parameter would have to begin with the node's id, so each route is a webhook. */
export const webhooks = [
	...ROUTES.map((route) => webhook('GET', route)),
	...POSTED_ROUTES.map((route) => webhook('POST', route)),
];

export const credentials = [...reviewCredentials, ...storeCredentials];

const [authentication, ...proxyProperties] = signInProperties;

export const properties: INodeProperties[] = [
	{
		displayName:
			'Publish the workflow, and open the Production URL. Nothing needs to be connected, and a visit starts no execution.',
		name: 'notice',
		type: 'notice',
		default: '',
	},
	{
		displayName: 'Path',
		name: 'path',
		type: 'string',
		noDataExpression: true,
		required: true,
		default: 'agent-gates',
		description: 'The console is served at /webhook/ and this',
	},
	{
		...authentication,
		options: (authentication.options as INodePropertyOptions[]).filter(
			({ value }) => value !== 'none',
		),
		default: 'basicAuth',
		description:
			"Whoever signs in sees the whole store and can pause it. To decide a checkpoint's calls here, select that checkpoint's credential.",
	},
	...proxyProperties,
	{
		displayName: 'Send Review Links Here',
		name: 'takesLinks',
		type: 'boolean',
		noDataExpression: true,
		default: true,
		description:
			'Whether review links pass through the console, so that one opened late says what became of its call. They then work only while this workflow is published.',
	},
	...storeProperties,
];
