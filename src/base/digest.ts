import { hash } from 'node:crypto';
import { configure } from 'safe-stable-stringify';

const withSortedKeys = configure({ strict: true });

/** RFC 8785 canonical JSON: that is JavaScript's own JSON, with the keys in order. */
export function canonicalJson(value: unknown): string {
	return withSortedKeys(value) ?? 'null';
}

/** SHA-256 over canonical JSON, in hex. */
export function digest(value: unknown): string {
	return hash('sha256', canonicalJson(value));
}

export function callDigest({ name, args }: { name: string; args: object }): string {
	// As `digest({ args, name })`, with one object less to sort.
	return hash('sha256', `{"args":${canonicalJson(args)},"name":${JSON.stringify(name)}}`);
}
