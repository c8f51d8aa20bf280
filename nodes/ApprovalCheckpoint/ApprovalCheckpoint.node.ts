import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeType,
	type INodeTypeDescription,
	type IWebhookDescription,
	type IWebhookFunctions,
} from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import { mainOutputs } from '../shared/editor/gate';
import { failClosed } from '../shared/fail-closed';
import { REVIEW_PATH } from '../shared/review/names';
import { credentialTests } from '../shared/store';
import { EXIT } from './outputs';
import { credentials, properties } from './properties';

const webhooks = (['GET', 'POST'] as const).map(
	(httpMethod): IWebhookDescription => ({
		name: 'default',
		httpMethod,
		path: REVIEW_PATH,
		responseMode: 'onReceived',
		restartWebhook: true,
		isFullPath: true,
		ndvHideUrl: true,
	}),
);

export class ApprovalCheckpoint implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Approval Checkpoint',
		name: 'approvalCheckpoint',
		icon: { light: 'file:approvalCheckpoint.svg', dark: 'file:approvalCheckpoint.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: '={{ "waits up to " + $parameter.timeout + " " + $parameter.timeoutUnit }}',
		description: "Wait for a person to approve, edit or reject an AI agent's calls",
		defaults: { name: 'Approval Checkpoint' },
		inputs: [NodeConnectionTypes.Main],
		outputs: mainOutputs('Approved', 'Not Approved', 'Audit'),
		credentials,
		webhooks,
		properties,
	};

	methods = { credentialTest: credentialTests };

	async execute(this: IExecuteFunctions) {
		return await failClosed(this, EXIT, async () => (await import('./execute')).execute(this));
	}

	async webhook(this: IWebhookFunctions) {
		try {
			return await (await import('./web')).serve(this);
		} catch (error) {
			// If this threw, n8n would end the wait, and any visit could do that.
			this.logger.error(`"${this.getNode().name}" cannot show its page: ${messageOf(error)}`);
			const text = "The review is not available. Try again later; n8n's log gives the cause.";
			this.getResponseObject().status(503).type('text').end(text);
			return { noWebhookResponse: true };
		}
	}
}
