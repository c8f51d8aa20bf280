import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeType,
	type INodeTypeDescription,
} from 'n8n-workflow';
import {
	GATE_CREDENTIALS,
	permitted,
	LOG_ONLY_HINT,
	OUTPUTS_WITH_NO_CALL,
	subtitle,
} from '../shared/editor/gate';
import { failClosed } from '../shared/fail-closed';
import { OUTPUT } from '../shared/runner/outputs';
import { credentialTests } from '../shared/store';
import { properties } from './properties';

export class EnforceToolCall implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Enforce Tool Call',
		name: 'enforceToolCall',
		icon: { light: 'file:enforceToolCall.svg', dark: 'file:enforceToolCall.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		subtitle: subtitle(permitted('nothing filled in')),
		description:
			"Let an AI agent's call through only if your rules permit that tool with those arguments",
		defaults: { name: 'Enforce Tool Call' },
		inputs: [NodeConnectionTypes.Main],
		outputs: OUTPUTS_WITH_NO_CALL,
		credentials: GATE_CREDENTIALS,
		hints: [LOG_ONLY_HINT],
		properties,
	};

	methods = { credentialTest: credentialTests };

	async execute(this: IExecuteFunctions) {
		return await failClosed(
			this,
			{ by: 'enforceToolCall', stoppedOutput: OUTPUT.blocked },
			async () => (await import('./execute')).execute(this),
		);
	}
}
