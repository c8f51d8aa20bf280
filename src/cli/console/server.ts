import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parse } from 'node:querystring';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../base/text';
import { answerConsole } from '../../web/console';
import { POSTED_ROUTES, ROUTES } from '../../web/console/routes';
import type { ConsoleSite } from '../../web/console/site';
import { notice, send, type WebReply } from '../../web/reply';
import { UsageError } from '../command';

export const LOOPBACK = '127.0.0.1';
/** Any other name may be DNS rebinding by a hostile site. Any port passes, since a tunnel changes it. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
/** As much as n8n takes. */
const MAX_FORM_BYTES = 16 * 1024 * 1024;

export async function startConsole(port: number, site: ConsoleSite) {
	const server = createServer((request, response) => {
		void answer(site, request).then((reply) => send(response, reply));
	});
	try {
		await once(server.listen(port, LOOPBACK), 'listening');
	} catch (error) {
		throw new UsageError(
			`Port ${port} cannot be used: ${messageOf(error)}. Choose another with --port.`,
		);
	}
	return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}

async function answer(site: ConsoleSite, request: IncomingMessage): Promise<WebReply> {
	const { method, headers, headersDistinct, url = '' } = request;
	if (!OWN_HOST.test(headers.host ?? '')) {
		return notice(421, 'Wrong address', `Open the console at ${LOOPBACK} or localhost.`);
	}
	const [path, ...search] = url.split('?');
	const routes =
		method === 'POST' ? POSTED_ROUTES : /^(GET|HEAD)$/.test(method ?? '') ? ROUTES : [];
	const route = routes.find((one) => path === `/${one}` || path === `/${one}/`);
	if (route === undefined)
		return notice(404, 'No such page', 'The console has nothing at this address.');
	if (method === 'POST' && !(Number(headers['content-length']) <= MAX_FORM_BYTES)) {
		return notice(
			413,
			'The form is too large',
			'It must state its length, which may be up to 16 MB.',
		);
	}
	const query = new URLSearchParams(search.join('?'));
	const form = async () => parse(await text(request));
	return await answerConsole(site, { method, headersDistinct, route, query, form });
}
