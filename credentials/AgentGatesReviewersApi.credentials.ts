import type { Icon, ICredentialType, INodeProperties } from 'n8n-workflow';

export class AgentGatesReviewersApi implements ICredentialType {
	name = 'agentGatesReviewersApi';

	displayName = 'Agent Gates Reviewers API';

	icon: Icon = { light: 'file:reviewers.svg', dark: 'file:reviewers.dark.svg' };

	documentationUrl = 'https://docs.n8n.io/credentials/';

	properties: INodeProperties[] = [
		{
			displayName: 'Reviewers',
			name: 'reviewers',
			type: 'fixedCollection',
			typeOptions: { multipleValues: true },
			placeholder: 'Add Reviewer',
			default: {},
			description: 'The people who may decide calls. A change counts from their next visit on.',
			options: [
				{
					displayName: 'Reviewer',
					name: 'reviewer',
					values: [
						{
							displayName: 'Name',
							name: 'name',
							type: 'string',
							default: '',
							description: 'What they sign in with, and what the record shows',
						},
						{
							displayName: 'Password',
							name: 'password',
							type: 'string',
							typeOptions: { password: true },
							default: '',
						},
					],
				},
			],
		},
	];
}
