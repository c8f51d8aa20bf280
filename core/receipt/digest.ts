import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { Call } from '../proposal/types';

/** RFC 8785 canonical JSON. */
export function canonicalJson(value: unknown): string {
	return canonicalize(value) ?? 'null';
}

/** SHA-256 over canonical JSON, in hex. */
export function digest(value: unknown): string {
	return hash('sha256', canonicalJson(value));
}

export function callDigest({ name, args }: Call): string {
	return digest({ args, name });
}
