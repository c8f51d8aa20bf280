import { MAX_DEPTH } from './parse';
import { setOwn, type JsonObject, type JsonValue } from './value';

export type SnapshotProblem = 'too-large' | 'too-deep' | 'not-json';

/**
 * Copies values as JSON would carry them, within one budget of bytes for all of them.
 * A copy cannot change after it was checked, as a getter or a shared object could.
 */
export class Snapshots {
	/** Why the last copy is incomplete. Once set, nothing more is copied. */
	problem?: SnapshotProblem;

	constructor(private bytesLeft: number) {}

	copy(value: unknown, depth = 0): JsonValue {
		if (this.problem) return null;
		switch (typeof value) {
			case 'string':
				// A character takes at least one byte, so a huge text is refused without being read.
				this.spend(2 + (value.length > this.bytesLeft ? value.length : Buffer.byteLength(value)));
				return value;
			case 'number':
				if (!Number.isFinite(value)) return this.refuse('not-json');
				this.spend(1 + String(value).length);
				return value;
			case 'boolean':
				this.spend(5);
				return value;
			case 'undefined':
			case 'object':
				this.spend(2);
				return value ? this.container(value, depth + 1) : null;
			default:
				return this.refuse('not-json');
		}
	}

	private container(value: object, depth: number): JsonValue {
		if (depth > MAX_DEPTH) return this.refuse('too-deep');
		if (Array.isArray(value)) {
			const list: JsonValue[] = [];
			for (let i = 0; i < value.length && !this.problem; i++) list.push(this.copy(value[i], depth));
			return list;
		}
		if ('toJSON' in value && typeof value.toJSON === 'function') {
			return this.copy(value.toJSON(), depth);
		}
		// A Map or a Set would silently become `{}`.
		if (Symbol.iterator in value) return this.refuse('not-json');
		const object: JsonObject = {};
		for (const key of Object.keys(value)) {
			if (this.problem) break;
			const inner: unknown = Reflect.get(value, key);
			this.spend(key.length + 4);
			if (inner !== undefined) setOwn(object, key, this.copy(inner, depth));
		}
		return object;
	}

	private spend(bytes: number): void {
		this.bytesLeft -= bytes;
		if (this.bytesLeft < 0) this.refuse('too-large');
	}

	private refuse(problem: SnapshotProblem): null {
		this.problem ??= problem;
		return null;
	}
}
