import {
	createPrivateKey,
	createPublicKey,
	createSecretKey,
	generateKeyPairSync,
	hkdfSync,
	sign,
	verify,
	type KeyObject,
} from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** An Ed25519 public key as it is written everywhere: the one line inside its PEM. */
export type PublicKey = string;

export type ParsedKeys = { keys: KeyObject[] } | { problem: string };

const ARMOUR = /-----(?:BEGIN|END) [A-Z ]{1,40}-----/g;
const SEPARATORS = /(?:\\[nr]|[\s,;"'])+/;
const publicKeys = new LRUCache<PublicKey, KeyObject | false>({
	max: 64,
	memoMethod: (key) => decodeKey(key) ?? false,
});

/**
 * Reads Ed25519 keys, private or public, with or without their PEM lines.
 * A one-line field drops line breaks or turns them into spaces, so neither matters.
 */
export function parseKeys(text: string): ParsedKeys {
	if (/OPENSSH|ssh-/.test(text)) return { problem: 'it is an SSH key, and not in PEM format' };
	if (text.includes('ENCRYPTED')) return { problem: 'it is protected by a passphrase' };
	const keys = text.replace(ARMOUR, ' ').split(SEPARATORS).filter(Boolean).map(decodeKey);
	return keys.every((key) => key !== undefined)
		? { keys }
		: { problem: 'it is cut short, or is not an Ed25519 key' };
}

function decodeKey(base64: string): KeyObject | undefined {
	const der = { key: Buffer.from(base64, 'base64'), format: 'der' } as const;
	// OpenSSL ignores what follows a key, which would hide a second one pasted right after it.
	if (der.key.length !== der.key[1] + 2) return undefined;
	const key =
		attempt(() => createPrivateKey({ ...der, type: 'pkcs8' })) ??
		attempt(() => createPublicKey({ ...der, type: 'spki' }));
	return key?.asymmetricKeyType === 'ed25519' ? key : undefined;
}

function attempt(decode: () => KeyObject): KeyObject | undefined {
	try {
		return decode();
	} catch {
		return undefined;
	}
}

/** A new private key, as PEM. */
export function generateKey(): string {
	const { privateKey } = generateKeyPairSync('ed25519');
	return privateKey.export({ format: 'pem', type: 'pkcs8' }).toString();
}

export function publicKeyOf(key: KeyObject): PublicKey {
	const publicKey = key.type === 'private' ? createPublicKey(key) : key;
	return publicKey.export({ format: 'der', type: 'spki' }).toString('base64');
}

export function isSignedBy(publicKey: PublicKey, statement: string, signature: string): boolean {
	const key = publicKeys.memo(publicKey);
	const bytes = Buffer.from(signature, 'base64');
	if (!key || bytes.toString('base64') !== signature) return false;
	return verify(null, Buffer.from(statement), key, bytes);
}

/** The key that signs, and the retired ones. Every list here has the current key first. */
export class Keyring {
	readonly publicKeys: readonly PublicKey[];

	constructor(
		private readonly current: KeyObject,
		private readonly retired: readonly KeyObject[] = [],
	) {
		this.publicKeys = [current, ...retired].map(publicKeyOf);
	}

	sign(statement: string): string {
		return sign(null, Buffer.from(statement), this.current).toString('base64');
	}

	/**
	 * One 256-bit secret for each private key. Secrets for different purposes are unrelated.
	 * They are key objects because an HMAC takes twice as long with raw bytes.
	 */
	derive(purpose: string): KeyObject[] {
		return [this.current, ...this.retired]
			.filter((key) => key.type === 'private')
			.map((key) => Buffer.from(key.export({ format: 'jwk' }).d!, 'base64url'))
			.map((seed) => Buffer.from(hkdfSync('sha256', seed, 'agent-gates', purpose, 32)))
			.map((secret) => createSecretKey(secret));
	}
}
