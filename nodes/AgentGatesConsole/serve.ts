import { isIPv6, type Socket } from 'node:net';
import type { IWebhookFunctions, IWebhookResponseData } from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import { answerConsole, unavailable } from '../../src/web/console';
import { ROUTES } from '../../src/web/console/routes';
import type { ConsoleSite } from '../../src/web/console/site';
import { redirect, send, type WebReply } from '../../src/web/reply';
import { hostFor } from '../shared/host';
import { storeFor } from '../shared/store';
import { consoleSignIn, consoleUrl } from './settings';
import { nodeOf } from '../shared/node';

/** Writes the answer itself, since n8n would put its sandbox on it. Without data, no execution starts. */
export async function serve(context: IWebhookFunctions): Promise<IWebhookResponseData> {
	const reply = await replyTo(context).catch((error) => {
		context.logger.error(`"${nodeOf(context).name}" cannot show its page: ${messageOf(error)}`);
		return unavailable();
	});
	send(context.getResponseObject(), reply);
	return { noWebhookResponse: true };
}

async function replyTo(context: IWebhookFunctions): Promise<WebReply> {
	const { method, headers, headersDistinct, originalUrl, socket } = context.getRequestObject();
	const { pathname, search, searchParams: query } = new URL(originalUrl, 'http://n8n');
	const path = pathname.replace(/\/$/, '');
	const own = String(nodeOf(context).parameters.path)
		.trim()
		.replace(/^\/|\/$/g, '');
	const route = ROUTES.find((one) => one && path.endsWith(`/${own}/${one}`)) ?? '';
	const url = consoleUrl(context);
	const base = new URL(url).pathname;
	// A browser offers a password to every address in the folder of the page that asked for it.
	const isInBrowser = headers.accept?.includes('text/html');
	if (route === '' && path === pathname && isInBrowser) return redirect(base + search);

	// What the public address has before the path that n8n sees: a proxy's host, and maybe a folder.
	const publicRoot = `${url}${route}`.replace(/\/$/, '').slice(0, -path.length);
	const site: ConsoleSite = {
		signIn: await consoleSignIn(context),
		store: await storeFor(context),
		base,
		host: hostFor(context),
		n8nUrl: context.getInstanceBaseUrl(),
		directLink: (link) =>
			link.startsWith(`${publicRoot}/`)
				? ownOrigin(socket) + link.slice(publicRoot.length)
				: undefined,
		warn: (message) => context.logger.warn(message),
	};
	const form = async () => context.getBodyData();
	return await answerConsole(site, { method, headersDistinct, route, query, form });
}

/** Where this request reached n8n. Any process that serves the console serves review links too. */
function ownOrigin({ localAddress = '', localPort }: Socket): string {
	return `http://${isIPv6(localAddress) ? `[${localAddress}]` : localAddress}:${localPort}`;
}
