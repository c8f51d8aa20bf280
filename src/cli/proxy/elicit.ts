import { isObject } from '../../base/json/value';
import { redactSecrets } from '../../base/secrets/redact';
import type { Reviewer } from '../../library/options';
import { jsonDocument, printable } from '../terminal';
import type { Peer } from './peer';

const FORM = {
	type: 'object',
	properties: {
		approve: { type: 'boolean', title: 'Run this call' },
		comment: {
			type: 'string',
			title: 'Comment',
			description: 'The agent is told this, if you refuse',
		},
	},
	required: ['approve'],
};

/** Whether a client that gave these capabilities can show a form. One that names no mode can. */
export function showsForms(capabilities: unknown): boolean {
	const { elicitation } = Object(capabilities) as { elicitation?: unknown };
	return isObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** Asks the person at the client. Only an accepted form that says yes approves. */
export function elicitationAt(client: Peer, signal: AbortSignal): Reviewer {
	return async ({ call, reasons }) => {
		const message = [
			printable(`The agent wants to call ${call.name}, which needs your approval.`),
			...reasons.map((reason) => printable(`- ${reason.message}`)),
			'',
			jsonDocument(redactSecrets(call.args)),
		].join('\n');
		const params = { message, requestedSchema: FORM };
		const { action, content } = await client.ask('elicitation/create', params, signal);
		const { approve, comment } = Object(content) as Record<string, unknown>;
		return {
			decision: action === 'accept' && approve === true ? 'approve' : 'reject',
			approver: 'The user of the MCP client',
			comment: typeof comment === 'string' ? comment : undefined,
		};
	};
}
