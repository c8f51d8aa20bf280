import type { IExecuteFunctions, INodeType, INodeTypeDescription } from 'n8n-workflow';
import {
	GATE_CREDENTIALS,
	LOG_ONLY_HINT,
	OUTPUTS_WITH_NO_CALL,
	subtitle,
} from '../shared/editor/gate';
import { INPUTS_WITH_JUDGE } from '../shared/editor/judge';
import { failClosed } from '../shared/fail-closed';
import { OUTPUT } from '../shared/runner/outputs';
import { credentialTests } from '../shared/store';
import { properties } from './properties';

export class RequireCounterPosition implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Require Counter-Position',
		name: 'requireCounterPosition',
		icon: {
			light: 'file:requireCounterPosition.svg',
			dark: 'file:requireCounterPosition.dark.svg',
		},
		group: ['transform'],
		version: [1, 2],
		subtitle: subtitle(`'doubt, assumption, alternative'`),
		description:
			"Let an AI agent's call through only if it says why it might be wrong and what is safer",
		defaults: { name: 'Require Counter-Position' },
		inputs: INPUTS_WITH_JUDGE,
		outputs: OUTPUTS_WITH_NO_CALL,
		credentials: GATE_CREDENTIALS,
		hints: [LOG_ONLY_HINT],
		properties,
	};

	methods = { credentialTest: credentialTests };

	async execute(this: IExecuteFunctions) {
		return await failClosed(
			this,
			{ by: 'requireCounterPosition', stoppedOutput: OUTPUT.blocked },
			async () => (await import('./execute')).execute(this),
		);
	}
}
