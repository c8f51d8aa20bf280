import type { IExecuteFunctions, INodeType, INodeTypeDescription } from 'n8n-workflow';
import {
	GATE_CREDENTIALS,
	LISTED_TOOLS,
	LOG_ONLY_HINT,
	mainOutputs,
	subtitle,
} from '../shared/editor/gate';
import { INPUTS_WITH_JUDGE } from '../shared/editor/judge';
import { failClosed } from '../shared/fail-closed';
import { OUTPUT } from '../shared/runner/outputs';
import { credentialTests } from '../shared/store';
import { properties } from './properties';

export class EvidenceGate implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Evidence Gate',
		name: 'evidenceGate',
		icon: { light: 'file:evidenceGate.svg', dark: 'file:evidenceGate.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		subtitle: subtitle(
			`${LISTED_TOOLS} || ($parameter.proposalSource === 'nextNode' ? 'the next node' : 'claims of finished work')`,
		),
		description:
			"Let an AI agent's call or claim through only if the recorded tool results support it",
		defaults: { name: 'Evidence Gate' },
		inputs: INPUTS_WITH_JUDGE,
		outputs: mainOutputs('Allowed', 'Abstain', 'Blocked', 'Audit'),
		credentials: GATE_CREDENTIALS,
		hints: [LOG_ONLY_HINT],
		properties,
	};

	methods = { credentialTest: credentialTests };

	async execute(this: IExecuteFunctions) {
		return await failClosed(this, { by: 'evidenceGate', stoppedOutput: OUTPUT.blocked }, async () =>
			(await import('./execute')).execute(this),
		);
	}
}
