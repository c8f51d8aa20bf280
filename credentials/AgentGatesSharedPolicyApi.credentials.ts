import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

/** A type of its own, since a node can hold only one credential of each type. */
export class AgentGatesSharedPolicyApi implements ICredentialType {
	name = 'agentGatesSharedPolicyApi';

	displayName = 'Agent Gates Shared Policy API';

	icon: Icon = { light: 'file:policy.svg', dark: 'file:policy.dark.svg' };

	documentationUrl = 'https://docs.n8n.io/credentials/';

	properties: INodeProperties[] = [
		{
			displayName: 'Policy',
			name: 'policyJson',
			type: 'json',
			default: '{\n  "version": 1,\n  "rules": []\n}',
			required: true,
			description:
				"Rules for many workflows, as JSON. They apply beside each node's own, and the stricter verdict wins.",
		},
	];
}
