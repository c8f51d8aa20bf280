import type { INodeProperties } from 'n8n-workflow';
import { SHARED_POLICY } from '../shared/editor/policy';
import { reviewCredentials, reviewProperties, SHARE_LINK } from '../shared/review/editor';
import {
	policyCredential,
	sharedPolicyCredential,
	storeCredentials,
	storeProperties,
} from '../shared/store';

const FROM_2 = { displayOptions: { show: { '@version': [{ _cnd: { gte: 2 } }] } } };

export const credentials = [
	policyCredential,
	sharedPolicyCredential,
	...reviewCredentials,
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
		displayName: 'Policy at Release',
		name: 'policySource',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'As When the Call Was Held',
				value: 'held',
				description: 'A later change of the policy does not affect a waiting call',
			},
			{
				name: 'Credential',
				value: 'credential',
				description: "Check an approved call again, by the gate's policy credential as it is then",
			},
		],
		default: 'held',
		...FROM_2,
	},
	{
		...SHARED_POLICY,
		displayName: 'Check the Shared Policy Again',
		description: "Whether an approved call must pass the gate's shared policy as it is at release",
		...FROM_2,
	},
	...reviewProperties,
	{ ...SHARE_LINK, ...FROM_2 },
	...storeProperties,
];
