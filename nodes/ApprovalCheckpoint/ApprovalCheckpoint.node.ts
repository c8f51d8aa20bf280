import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeType,
	type INodeTypeDescription,
	type IWebhookFunctions,
} from 'n8n-workflow';
import { mainOutputs } from '../shared/editor/gate';
import { failClosed } from '../shared/fail-closed';
import { reviewWebhooks } from '../shared/review/editor';
import { executionState } from '../shared/runner/state';
import { credentialTests } from '../shared/store';
import { awaitedIn } from './awaited';
import { EXIT } from './outputs';
import { credentials, properties } from './properties';

export class ApprovalCheckpoint implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Approval Checkpoint',
		name: 'approvalCheckpoint',
		icon: { light: 'file:approvalCheckpoint.svg', dark: 'file:approvalCheckpoint.dark.svg' },
		group: ['transform'],
		version: [1, 2],
		subtitle: '={{ "waits up to " + $parameter.timeout + " " + $parameter.timeoutUnit }}',
		description: "Wait for a person to approve, edit or reject an AI agent's calls",
		defaults: { name: 'Approval Checkpoint' },
		inputs: [NodeConnectionTypes.Main],
		outputs: mainOutputs('Approved', 'Not Approved', 'Audit'),
		credentials,
		webhooks: reviewWebhooks,
		properties,
	};

	methods = { credentialTest: credentialTests };

	async execute(this: IExecuteFunctions) {
		return await failClosed(this, EXIT, async () => (await import('./execute')).execute(this));
	}

	async webhook(this: IWebhookFunctions) {
		const { serveReview } = await import('../shared/review/page');
		const { wait } = executionState(this);
		return await serveReview(this, wait && awaitedIn(wait));
	}
}
