import type { IHookFunctions } from 'n8n-workflow';
import type { SignIn } from '../../src/web/sign-in';
import { signInFor } from '../shared/review/sign-in';
import type { StoreContext } from '../shared/store';
import { nodeOf } from '../shared/node';

/** The console's public address, ending in a slash. */
export function consoleUrl(context: Pick<IHookFunctions, 'getNodeWebhookUrl'>): string {
	return `${context.getNodeWebhookUrl('default')?.replace(/\/+$/, '')}/`;
}

export async function consoleSignIn(context: StoreContext): Promise<SignIn> {
	if (nodeOf(context).parameters.authentication === 'none') {
		throw new Error('The console always needs a sign-in. Choose an Authentication from the list.');
	}
	return await signInFor(context);
}
