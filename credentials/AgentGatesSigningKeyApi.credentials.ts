import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

export class AgentGatesSigningKeyApi implements ICredentialType {
	name = 'agentGatesSigningKeyApi';

	displayName = 'Agent Gates Signing Key API';

	icon: Icon = { light: 'file:signing-key.svg', dark: 'file:signing-key.dark.svg' };

	documentationUrl = 'https://docs.n8n.io/credentials/';

	properties: INodeProperties[] = [
		{
			displayName: 'Private Key',
			name: 'privateKey',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			required: true,
			description: 'The Ed25519 key that signs the audit trail. All workers share it.',
			hint: 'Paste what <code>agent-gates keys generate</code> or <code>openssl genpkey -algorithm ed25519</code> prints',
		},
		{
			displayName: 'Retired Keys',
			name: 'retiredKeys',
			type: 'string',
			typeOptions: { password: true },
			default: '',
			description:
				'Earlier private keys, separated by spaces. They sign nothing, but keep waiting approvals and stored runs valid after a change of key.',
		},
	];
}
