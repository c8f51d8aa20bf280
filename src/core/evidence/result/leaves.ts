import { MAX_DEPTH } from '../../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { memo } from '../collections';
import type { Run } from '../../run';
import { TextIndex } from '../text-index';
import { contentOf, decode } from './content';

/** An object within a value, and the way to it. */
export interface LeafHolder {
	object: JsonObject;
	key: string;
	parent?: LeafHolder;
}

/** A scalar within a value, or a key that names a record. */
export interface Leaf {
	value: string | number | boolean;
	text: string;
	/** The key that it is under. A list's elements are under the list's key. */
	key: string;
	holder?: LeafHolder;
}

/** Lists the scalars of a value, reading JSON text within it as JSON. */
export function leavesOf(root: JsonValue): Leaf[] {
	const leaves: Leaf[] = [];
	const walk = (given: JsonValue, key: string, holder: LeafHolder | undefined, depth: number) => {
		const value = typeof given === 'string' ? decode(given) : given;
		if (value === null || value === undefined || depth > MAX_DEPTH) return;
		if (Array.isArray(value)) {
			for (const element of value) walk(element, key, holder, depth + 1);
		} else if (isObject(value)) {
			const inner = { object: value, key, parent: holder };
			for (const [name, child] of Object.entries(value)) {
				if (namesRecord(name, child)) leaves.push({ value: name, text: name, key, holder: inner });
				walk(child, name, inner, depth + 1);
			}
		} else leaves.push({ value, text: String(value), key, holder });
	};
	walk(root, '', undefined, 0);
	return leaves;
}

/** In `{ "card_17": { … } }` the key is data. In `{ "status": … }` it is not. */
function namesRecord(key: string, value: JsonValue): boolean {
	return value !== null && (/[\d@]/.test(key) || (isObject(value) && /^[^a-z]|-/.test(key)));
}

export const resultLeaves = memo((run: Run) => leavesOf(contentOf(run).value));
export const argumentLeaves = memo((run: Run) => leavesOf(run.args));
export const resultIndex = memo((run: Run) => new TextIndex(resultLeaves(run)));
export const argumentIndex = memo((run: Run) => new TextIndex(argumentLeaves(run)));
