import type { IExecuteFunctions } from 'n8n-workflow';
import type { Store } from '../../../src/store/store';
import { linkSecret } from '../../../src/web/review/link';
import { executionOf } from '../origin';
import { linkToSend } from './console-link';
import { REVIEW_PATH } from './names';

/**
 * Makes the links of this execution. n8n's own token is the same for all of its waits, and any
 * expression can read it, so each link also holds a secret for one call.
 */
export function reviewLinks(context: IExecuteFunctions, store: Store): (callId: string) => string {
	const { executionId } = executionOf(context);
	const url = reviewUrl(context);
	return (callId) => {
		url.searchParams.set('call', callId);
		url.searchParams.set('secret', linkSecret(executionId, callId, store));
		return url.href;
	};
}

/** The links as people are sent them. */
export async function sentLinks(context: IExecuteFunctions, store: Store) {
	const [linkTo, toSend] = [reviewLinks(context, store), await linkToSend(context, store)];
	return (callId: string) => toSend(linkTo(callId));
}

/** Where this execution's checkpoints serve their page. */
export function reviewUrl(context: IExecuteFunctions): URL {
	const url = new URL(String(context.evaluateExpression('{{ $execution.resumeUrl }}', 0)));
	url.pathname += `/${REVIEW_PATH}`;
	return url;
}
