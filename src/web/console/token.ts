import { isTokenFor, tokenFor } from '../../engine/approval/tokens';
import type { ConsoleVisit } from './site';

/** A browser sends a remembered password with any site's form, but only our page has the token. */
export function formToken(visit: ConsoleVisit, ...subject: string[]): string {
	return tokenFor(factsOf(visit, subject), visit.store.receiptKeys[0]);
}

export function isFormToken(token: string | undefined, visit: ConsoleVisit, ...subject: string[]) {
	return isTokenFor(token ?? '', factsOf(visit, subject), visit.store.receiptKeys);
}

function factsOf({ person }: ConsoleVisit, subject: string[]) {
	return ['console form', person.approver.name, person.proof, ...subject];
}
