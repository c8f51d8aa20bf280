import type { IHookFunctions } from 'n8n-workflow';
import { messageOf, quote } from '../../src/base/text';
import { announceConsole, withdrawConsole } from '../shared/review/console-link';
import { storeFor } from '../shared/store';
import { consoleSignIn, consoleUrl } from './settings';
import { nodeOf } from '../shared/node';

/** Letters, digits and the marks that need no escape. To n8n, a colon would start a parameter. */
const PATH = /^\/?[\w~-][\w.~-]*(\/[\w~-][\w.~-]*)*\/?$/;

/** Refuses settings that could serve no page, and tells the gates where review links go. */
export async function publish(context: IHookFunctions): Promise<boolean> {
	const { path, takesLinks } = nodeOf(context).parameters;
	if (!PATH.test(String(path).trim())) {
		throw new Error(`Path is ${quote(path)}. Use letters, digits and dashes, such as agent-gates.`);
	}
	await consoleSignIn(context);
	if (context.getMode() === 'manual') return true;
	const store = await storeFor(context);
	await (takesLinks ? announceConsole : withdrawConsole)(context, store, consoleUrl(context));
	// A long trail takes a while to index, which the first visitor would otherwise wait for.
	store.history.catchUp().catch((error) => warn(context, 'index the trail', error));
	return true;
}

/** It never fails, since that would keep the workflow published. */
export async function withdraw(context: IHookFunctions): Promise<boolean> {
	if (context.getMode() === 'manual') return true;
	try {
		await withdrawConsole(context, await storeFor(context), consoleUrl(context));
	} catch (error) {
		warn(context, 'stop review links from leading to it', error);
	}
	return true;
}

function warn({ logger }: IHookFunctions, what: string, error: unknown): void {
	logger.warn(`Agent Gates Console could not ${what}: ${messageOf(error)}`);
}
