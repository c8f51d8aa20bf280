import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeType,
	type INodeTypeDescription,
	type ISupplyDataFunctions,
} from 'n8n-workflow';
import { GATE_CREDENTIALS, LISTED_TOOLS, LOG_ONLY_HINT, subtitle } from '../shared/editor/gate';
import { credentialTests } from '../shared/store';
import { properties } from './properties';

export class ProtectTools implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Protect Tools',
		name: 'protectTools',
		icon: { light: 'file:protectTools.svg', dark: 'file:protectTools.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: subtitle(`${LISTED_TOOLS} || 'no tools listed'`),
		description: 'Check each call that an AI agent makes to its own tools, before the tool runs',
		defaults: { name: 'Protect Tools' },
		inputs: [{ type: NodeConnectionTypes.AiTool, displayName: 'Tools', required: true }],
		outputs: [NodeConnectionTypes.AiTool],
		outputNames: ['Protected Tools'],
		credentials: GATE_CREDENTIALS,
		hints: [LOG_ONLY_HINT],
		properties,
	};

	methods = { credentialTest: credentialTests };

	async supplyData(this: ISupplyDataFunctions) {
		return await (await import('./supply')).supplyData(this);
	}

	async execute(this: IExecuteFunctions) {
		return await (await import('./execute')).execute(this);
	}
}
