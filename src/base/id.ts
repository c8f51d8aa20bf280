import { randomUUID } from 'node:crypto';

/** A UUID for a call or a record. */
export function newId(): string {
	// Node joins it from twenty strings, which a batch would keep alive. This makes them one.
	return randomUUID().toLowerCase();
}
