import { createHmac, timingSafeEqual, type KeyObject } from 'node:crypto';

/** Proves that whoever shows it was given it by us, for these very facts. */
export function tokenFor(facts: readonly unknown[], key: KeyObject): string {
	return createHmac('sha256', key).update(JSON.stringify(facts)).digest('base64url');
}

export function isTokenFor(token: string, facts: readonly unknown[], keys: readonly KeyObject[]) {
	return keys.some((key) => isSameSecret(token, tokenFor(facts, key)));
}

/** Takes the same time whatever the texts share, their length included. */
export function isSameSecret(given: string, expected: string): boolean {
	const blind = (text: string) => createHmac('sha256', 'compare').update(text).digest();
	return timingSafeEqual(blind(given), blind(expected));
}
