import type { ServerResponse } from 'node:http';
import { noticePage, PAGE_HEADERS } from './parts/frame';

/** An answer to a browser. It is a page, unless its headers say otherwise. */
export interface WebReply {
	status: number;
	body: string;
	headers?: Record<string, string>;
}

export function send(response: ServerResponse, { status, body, headers }: WebReply): void {
	if (response.headersSent) return;
	// n8n lets every origin read the answer of a webhook.
	response.removeHeader('Access-Control-Allow-Origin');
	response.writeHead(status, { ...PAGE_HEADERS, ...headers }).end(body);
}

export function notice(status: number, title: string, text: string): WebReply {
	return { status, body: noticePage(title, text) };
}

export function redirect(location: string, status = 303): WebReply {
	return { status, body: '', headers: { Location: location } };
}

/** The answers to someone who may not see the calls. */
export const REFUSALS = {
	badLink: notice(404, 'Link not valid', 'Open the whole link, exactly as the message gave it.'),
	noPassword: {
		...notice(401, 'Sign in to review', 'Reload the page, and give the user and the password.'),
		headers: { 'WWW-Authenticate': 'Basic realm="Review", charset="UTF-8"' },
	},
	notProxied: notice(403, 'Not signed in', 'Open the link through the proxy that signs you in.'),
	notApprover: notice(403, 'Not an approver', 'You are not among those who may decide this.'),
	unavailable: notice(
		503,
		'The review is not available',
		"Open the link again later, to see where each call stands. n8n's log gives the cause.",
	),
};
