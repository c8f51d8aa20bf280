import {
	NodeConnectionTypes,
	type EngineResponse,
	type IExecuteFunctions,
	type INodeType,
	type INodeTypeDescription,
	type ISupplyDataFunctions,
	type IWebhookFunctions,
} from 'n8n-workflow';
import { GATE_CREDENTIALS, LOG_ONLY_HINT, permitted, subtitle } from '../shared/editor/gate';
import { reviewCredentials, reviewWebhooks } from '../shared/review/editor';
import { executionState } from '../shared/runner/state';
import { credentialTests } from '../shared/store';
import { inputs } from './hold/properties';
import { properties } from './properties';

const credentials = [...GATE_CREDENTIALS, ...reviewCredentials];

export class ProtectTools implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Protect Tools',
		name: 'protectTools',
		icon: { light: 'file:protectTools.svg', dark: 'file:protectTools.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		defaultVersion: 2,
		subtitle: subtitle(permitted('reads run, writes wait')),
		description: 'Check each call that an AI agent makes to its own tools, before the tool runs',
		defaults: { name: 'Protect Tools' },
		inputs,
		outputs: [NodeConnectionTypes.AiTool],
		outputNames: ['Protected Tools'],
		credentials,
		webhooks: reviewWebhooks,
		hints: [LOG_ONLY_HINT],
		properties,
	};

	methods = { credentialTest: credentialTests };

	async supplyData(this: ISupplyDataFunctions) {
		return await (await import('./supply')).supplyData(this);
	}

	async execute(this: IExecuteFunctions, response?: EngineResponse) {
		return await (await import('./execute')).execute(this, response);
	}

	async webhook(this: IWebhookFunctions) {
		const { serveReview } = await import('../shared/review/page');
		return await serveReview(this, executionState(this).toolWait);
	}
}
