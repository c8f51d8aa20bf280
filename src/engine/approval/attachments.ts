import { hash } from 'node:crypto';
import type { JsonValue } from '../../base/json/value';

/** The values that the offers of one batch share, such as a policy or a long result. */
export class Attachments {
	readonly byDigest = new Map<string, JsonValue>();
	private readonly digests = new Map<unknown, string>();

	/** Keeps a value once, and answers its digest. `stored` gives its stored form, if that differs. */
	attach<Value>(value: Value, stored: (value: Value) => unknown = (same) => same): string {
		let digest = this.digests.get(value);
		if (digest === undefined) {
			const json = stored(value) as JsonValue;
			digest = hash('sha256', JSON.stringify(json), 'base64url');
			this.digests.set(value, digest);
			this.byDigest.set(digest, json);
		}
		return digest;
	}
}
