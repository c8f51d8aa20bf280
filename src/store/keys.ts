import type { KeyObject } from 'node:crypto';
import { Keyring, parseKeys } from '../core/trail/keys';
import { StoreError } from './error';

export interface SigningKeySettings {
	/** An Ed25519 private key: PEM, or the one line inside it. */
	privateKey: string;
	/** Earlier keys, in the same form. A public key serves the trail, but opens no approval. */
	retiredKeys?: string;
}

const MAKE_ONE = 'Make one with "agent-gates keys generate".';

export function keyringOf({ privateKey, retiredKeys = '' }: SigningKeySettings): Keyring {
	const keys = readKeys(privateKey, 'The signing key', MAKE_ONE);
	if (keys.length === 0) throw new StoreError(`The signing key is empty. ${MAKE_ONE}`);
	if (keys[0].type !== 'private') {
		throw new StoreError('The signing key is a public key. Give the private key instead.');
	}
	const retired = readKeys(retiredKeys, 'A retired key', 'Separate the keys with spaces.');
	return new Keyring(keys[0], [...keys.slice(1), ...retired]);
}

export function readKeys(text: string, what: string, fix: string): KeyObject[] {
	const parsed = parseKeys(text);
	if ('keys' in parsed) return parsed.keys;
	throw new StoreError(`${what} cannot be read: ${parsed.problem}. ${fix}`);
}
