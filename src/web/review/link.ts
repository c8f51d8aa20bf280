import { isTokenFor, tokenFor } from '../../engine/approval/tokens';
import type { Store } from '../../store/store';

/** What makes a link genuine for one call of one execution. */
export function linkSecret(executionId: string, callId: string, store: Store): string {
	return tokenFor(factsOf(executionId, callId), store.receiptKeys[0]);
}

/** The call that a link was made for, if its query is genuine. */
export function linkedCall(query: object, executionId: string, store: Store): string | undefined {
	const { call, secret } = query as Record<string, unknown>;
	if (typeof call !== 'string' || typeof secret !== 'string') return undefined;
	return isTokenFor(secret, factsOf(executionId, call), store.receiptKeys) ? call : undefined;
}

function factsOf(executionId: string, callId: string) {
	return ['review link', executionId, callId];
}
