import type { ServerResponse } from 'node:http';
import { markup } from './html';
import { page, PAGE_HEADERS } from './parts/frame';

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
	return { status, body: page(title, markup`<p>${text}</p>`) };
}

export function redirect(location: string, status = 303): WebReply {
	return { status, body: '', headers: { Location: location } };
}
