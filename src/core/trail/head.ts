import { hash } from 'node:crypto';
import { isObject } from '../../base/json/value';
import { canonicalJson } from '../../base/digest';
import { isSignedBy, type Keyring, type PublicKey } from './keys';

export const TRAIL_VERSION = 1;

/** A place in the chain: just after the record with this number. */
export interface Link {
	seq: number;
	hash: string;
}

/** A signed statement of where a trail begins and ends. */
export interface Head {
	version: typeof TRAIL_VERSION;
	/** Tells this trail from others that are signed with the same key. */
	trail: string;
	/** The last record that was pruned, or number 0. */
	start: Link;
	end: Link;
	time: string;
	/** The key that signed this head, then the earlier ones, for which it vouches. */
	keys: PublicKey[];
	signature: string;
}

export type UnsignedHead = Pick<Head, 'trail' | 'start' | 'end' | 'keys'>;

export function emptyTrail(trail: string): UnsignedHead {
	const start = { seq: 0, hash: hash('sha256', trail) };
	return { trail, start, end: start, keys: [] };
}

export function signHead(head: UnsignedHead, keyring: Keyring, now: number): Head {
	const signed: Omit<Head, 'signature'> = {
		version: TRAIL_VERSION,
		trail: head.trail,
		start: head.start,
		end: head.end,
		time: new Date(now).toISOString(),
		keys: [...new Set([keyring.publicKeys[0], ...head.keys])],
	};
	return { ...signed, signature: keyring.sign(statement(signed)) };
}

/** Whether the key that a head names has signed it. Trusting that key is up to the caller. */
export function isSelfConsistent({ signature, ...signed }: Head): boolean {
	return isSignedBy(signed.keys[0], statement(signed), signature);
}

function statement(signed: Omit<Head, 'signature'>): string {
	return `agent-gates head ${canonicalJson(signed)}`;
}

export function isHead(value: unknown): value is Head {
	return (
		isObject(value) &&
		value.version === TRAIL_VERSION &&
		[value.trail, value.time, value.signature].every(isText) &&
		[value.start, value.end].every(isLink) &&
		Array.isArray(value.keys) &&
		value.keys.length > 0 &&
		value.keys.every(isText)
	);
}

export function isLink(value: unknown): value is Link {
	return isObject(value) && Number.isSafeInteger(value.seq) && isText(value.hash);
}

function isText(value: unknown): value is string {
	return typeof value === 'string';
}

export function parseHead(text: string): Head | undefined {
	try {
		const value: unknown = JSON.parse(text);
		return isHead(value) ? value : undefined;
	} catch {
		return undefined;
	}
}
