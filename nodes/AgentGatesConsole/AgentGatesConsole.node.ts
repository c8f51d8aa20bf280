import type {
	IHookFunctions,
	INodeType,
	INodeTypeDescription,
	IWebhookFunctions,
} from 'n8n-workflow';
import { credentialTests } from '../shared/store';
import { credentials, properties, webhooks } from './properties';

export class AgentGatesConsole implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Agent Gates Console',
		name: 'agentGatesConsole',
		icon: { light: 'file:agentGatesConsole.svg', dark: 'file:agentGatesConsole.dark.svg' },
		group: ['trigger'],
		version: 1,
		subtitle: '={{ "/webhook/" + $parameter.path }}',
		description: 'Serves pages that show what was stopped and what waits, and pause all writes',
		eventTriggerDescription: 'Publish the workflow, and open the Production URL',
		activationMessage: 'You can now open the console at its Production URL.',
		defaults: { name: 'Agent Gates Console' },
		inputs: [],
		outputs: [],
		credentials,
		webhooks,
		properties,
	};

	methods = { credentialTest: credentialTests };

	webhookMethods = {
		default: {
			// So that `create` checks the settings at every start.
			checkExists: async () => false,
			async create(this: IHookFunctions) {
				return await (await import('./publish')).publish(this);
			},
			async delete(this: IHookFunctions) {
				return await (await import('./publish')).withdraw(this);
			},
		},
	};

	async webhook(this: IWebhookFunctions) {
		return await (await import('./serve')).serve(this);
	}
}
