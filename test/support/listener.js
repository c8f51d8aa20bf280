const { once } = require('node:events');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { LOOPBACK, listen } = require('./ports');

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path
 * @property {Record<string, string>} query
 * @property {http.IncomingHttpHeaders} headers
 * @property {string} text the body as it arrived
 * @property {any} body the body as JSON, if it is JSON
 */

/**
 * An HTTP server on loopback that records every request.
 * @param {(request: Request, response: http.ServerResponse) => unknown} [answer] returns the JSON
 *   to send, or ends the response itself
 */
async function startListener(answer = () => ({ ok: true })) {
	/** @type {Request[]} */
	const requests = [];
	const server = http.createServer(async (incoming, response) => {
		try {
			const request = await readRequest(incoming);
			requests.push(request);
			const json = await answer(request, response);
			if (!response.headersSent) sendJson(response, json);
		} catch (error) {
			response.statusCode = 500;
			sendJson(response, { error: { message: String(error) } });
		}
	});
	const port = await listen(server);
	return {
		url: `http://${LOOPBACK}:${port}`,
		port,
		requests,
		async stop() {
			server.close().closeAllConnections();
			await once(server, 'close');
		},
	};
}

/**
 * @param {http.IncomingMessage} incoming
 * @returns {Promise<Request>}
 */
async function readRequest(incoming) {
	const url = new URL(incoming.url ?? '/', `http://${LOOPBACK}`);
	const body = await text(incoming);
	const isJson = body !== '' && incoming.headers['content-type']?.includes('json');
	return {
		method: incoming.method ?? 'GET',
		path: url.pathname,
		query: Object.fromEntries(url.searchParams),
		headers: { ...incoming.headers },
		text: body,
		body: isJson ? JSON.parse(body) : undefined,
	};
}

/**
 * @param {http.ServerResponse} response
 * @param {unknown} json
 */
function sendJson(response, json) {
	response.setHeader('content-type', 'application/json').end(JSON.stringify(json));
}

module.exports = { startListener };
