import {
	NodeConnectionTypes,
	type INodeType,
	type INodeTypeDescription,
	type ITriggerFunctions,
} from 'n8n-workflow';
import { credentialTests, storeCredentials } from '../shared/store';
import { properties } from './properties';

export class AgentGatesTrigger implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Agent Gates Trigger',
		name: 'agentGatesTrigger',
		icon: { light: 'file:agentGatesTrigger.svg', dark: 'file:agentGatesTrigger.dark.svg' },
		group: ['trigger'],
		version: 1,
		subtitle: '={{ $parameter.events.join(", ") }}',
		description: 'Starts the workflow when a call is blocked, held, approved or has failed',
		eventTriggerDescription: 'Waiting for a gate to make a matching record',
		defaults: { name: 'Agent Gates Trigger' },
		inputs: [],
		outputs: [NodeConnectionTypes.Main],
		credentials: storeCredentials,
		properties,
	};

	methods = { credentialTest: credentialTests };

	async trigger(this: ITriggerFunctions) {
		return await (await import('./trigger')).trigger(this);
	}
}
