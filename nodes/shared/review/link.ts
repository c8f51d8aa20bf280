import type { IExecuteFunctions } from 'n8n-workflow';
import { isTokenFor, tokenFor } from '../../../src/engine/approval/tokens';
import type { Store } from '../../../src/store/store';
import { executionOf } from '../origin';
import { REVIEW_PATH } from './names';

const WAKE_TIMEOUT_MS = 5000;

/**
 * Makes the links of this execution. n8n's own token is the same for all of its waits, and any
 * expression can read it, so each link also holds a secret for one call.
 */
export function reviewLinks(context: IExecuteFunctions, store: Store): (callId: string) => string {
	const { executionId } = executionOf(context);
	const url = reviewUrl(context);
	return (callId) => {
		url.searchParams.set('call', callId);
		url.searchParams.set('secret', tokenFor(factsOf(executionId, callId), store.receiptKeys[0]));
		return url.href;
	};
}

/** Where this execution's checkpoints serve their page. */
export function reviewUrl(context: IExecuteFunctions): URL {
	const url = new URL(String(context.evaluateExpression('{{ $execution.resumeUrl }}', 0)));
	url.pathname += `/${REVIEW_PATH}`;
	return url;
}

/** The call that a link was made for, if its query is genuine. */
export function linkedCall(query: object, executionId: string, store: Store): string | undefined {
	const { call, secret } = query as Record<string, unknown>;
	if (typeof call !== 'string' || typeof secret !== 'string') return undefined;
	return isTokenFor(secret, factsOf(executionId, call), store.receiptKeys) ? call : undefined;
}

/** Has n8n resume the execution, if all its calls are decided. The answer does not matter. */
export async function wake(link: string): Promise<void> {
	const signal = AbortSignal.timeout(WAKE_TIMEOUT_MS);
	await (await fetch(link, { redirect: 'manual', signal })).body?.cancel();
}

function factsOf(executionId: string, callId: string) {
	return ['review link', executionId, callId];
}
