import { randomUUID } from 'node:crypto';
import { chatMessage } from '../../support';

/**
 * A customer's tab. n8n's chat widget comes from a CDN, which no test can reach, so the page makes
 * the widget's requests itself, and lists what it would show.
 */
export async function openChat(browser, n8n, flow) {
	const page = await browser.page.context().newPage();
	await page.goto(`${n8n.url}/healthz`);
	const sessionId = randomUUID();
	return {
		sessionId,
		send: (text) => page.evaluate(send, [flow.webhookUrl, chatMessage(text, sessionId)]),
		/** Every message so far, once there are this many. */
		async shown(count = 1) {
			await page
				.locator('li')
				.nth(count - 1)
				.waitFor({ state: 'attached' });
			return await page.locator('li').allTextContents();
		},
		close: () => page.close(),
	};
}

/** Runs in the page, where Jest's helpers for `async` do not exist. */
function send([url, message]) {
	const { document, location, WebSocket } = globalThis as never as Record<string, never>;
	const show = (text) =>
		(Object(document).body.appendChild(Object(document).createElement('li')).textContent = text);
	const headers = { 'content-type': 'application/json' };
	return fetch(url, { method: 'POST', headers, body: JSON.stringify(message) })
		.then((response) => response.json())
		.then((body) => {
			const { executionStarted, executionId, resumeToken: token, output } = Object(body);
			if (!executionStarted) return void show(output ?? JSON.stringify(body));
			const query = new URLSearchParams({
				sessionId: message.sessionId,
				executionId,
				token,
				isPublic: 'true',
			});
			const socket = new (Object(WebSocket))(`ws://${Object(location).host}/chat?${query}`);
			socket.onmessage = ({ data }) => {
				if (data === 'n8n|heartbeat') socket.send('n8n|heartbeat-ack');
				else if (data !== 'n8n|continue') show(data);
			};
		});
}
