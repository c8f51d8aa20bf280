import type { IWebhookFunctions, IWebhookResponseData } from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import { answerConsole, unavailable } from '../../src/web/console';
import { ROUTES } from '../../src/web/console/routes';
import { redirect, send, type WebReply } from '../../src/web/reply';
import { hostFor } from '../shared/host';
import { storeFor } from '../shared/store';
import { consoleSignIn, consoleUrl } from './settings';

/** Writes the answer itself, since n8n would put its sandbox on it. Without data, no execution starts. */
export async function serve(context: IWebhookFunctions): Promise<IWebhookResponseData> {
	const reply = await replyTo(context).catch((error) => {
		context.logger.error(`"${context.getNode().name}" cannot show its page: ${messageOf(error)}`);
		return unavailable();
	});
	send(context.getResponseObject(), reply);
	return { noWebhookResponse: true };
}

async function replyTo(context: IWebhookFunctions): Promise<WebReply> {
	const { method, headers, headersDistinct, originalUrl } = context.getRequestObject();
	const { pathname, search, searchParams: query } = new URL(originalUrl, 'http://n8n');
	const base = new URL(consoleUrl(context)).pathname;
	const own = `/${String(context.getNode().parameters.path)
		.trim()
		.replace(/^\/|\/$/g, '')}`;
	const route =
		ROUTES.find((one) => one && pathname.replace(/\/$/, '').endsWith(`${own}/${one}`)) ?? '';
	// A browser offers a password to every address in the folder of the page that asked for it.
	const isInBrowser = headers.accept?.includes('text/html');
	if (route === '' && !pathname.endsWith('/') && isInBrowser) return redirect(base + search);

	const site = {
		signIn: await consoleSignIn(context),
		store: await storeFor(context),
		base,
		host: hostFor(context),
		n8nUrl: context.getInstanceBaseUrl(),
		warn: (message: string) => context.logger.warn(message),
	};
	const form = async () => context.getBodyData();
	return await answerConsole(site, { method, headersDistinct, route, query, form });
}
