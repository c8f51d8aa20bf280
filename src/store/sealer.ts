import { createCipheriv, createDecipheriv, randomBytes, type KeyObject } from 'node:crypto';
import type { Keyring } from '../core/trail/keys';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts one kind of value, so that it can be neither read nor forged without the key. */
export class Sealer<Value> {
	private readonly keys: KeyObject[];

	constructor(keyring: Keyring, purpose: string) {
		this.keys = keyring.derive(purpose);
	}

	seal(value: Value): string {
		const nonce = randomBytes(NONCE_BYTES);
		const cipher = createCipheriv(CIPHER, this.keys[0], nonce);
		const parts = [
			nonce,
			cipher.update(JSON.stringify(value)),
			cipher.final(),
			cipher.getAuthTag(),
		];
		return Buffer.concat(parts).toString('base64');
	}

	/** Undefined if the text was changed, or was sealed with a key that is not at hand. */
	open(sealed: string): Value | undefined {
		const bytes = Buffer.from(sealed, 'base64');
		for (const key of this.keys) {
			try {
				const nonce = bytes.subarray(0, NONCE_BYTES);
				const cipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
				cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
				const plain = [cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()];
				return JSON.parse(Buffer.concat(plain).toString()) as Value;
			} catch {
				continue;
			}
		}
		return undefined;
	}
}
