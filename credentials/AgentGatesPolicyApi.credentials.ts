import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

export class AgentGatesPolicyApi implements ICredentialType {
	name = 'agentGatesPolicyApi';

	displayName = 'Agent Gates Policy API';

	icon: Icon = { light: 'file:policy.svg', dark: 'file:policy.dark.svg' };

	documentationUrl = 'https://docs.n8n.io/credentials/';

	properties: INodeProperties[] = [
		{
			displayName: 'Policy',
			name: 'policyJson',
			type: 'json',
			default: '{\n  "version": 1,\n  "tools": []\n}',
			required: true,
			description:
				'The policy as JSON. Every gate that uses this credential follows it from its next run on.',
		},
	];
}
