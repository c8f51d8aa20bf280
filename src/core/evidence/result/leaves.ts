import { MAX_DEPTH } from '../../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { memoInSteps, withoutPause, type Steps } from '../../../base/steps';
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
	return withoutPause(listLeaves(root));
}

export function* listLeaves(root: JsonValue): Steps<Leaf[]> {
	const leaves: Leaf[] = [];
	yield* addLeaves(leaves, root, '', undefined, 0);
	return leaves;
}

function* addLeaves(
	leaves: Leaf[],
	given: JsonValue,
	key: string,
	holder: LeafHolder | undefined,
	depth: number,
): Steps {
	const value = typeof given === 'string' ? decode(given) : given;
	if (value === null || value === undefined || depth > MAX_DEPTH) return;
	if (Array.isArray(value)) {
		for (const element of value) {
			yield* addLeaves(leaves, element, key, holder, depth + 1);
			yield;
		}
	} else if (isObject(value)) {
		const inner = { object: value, key, parent: holder };
		for (const name of Object.keys(value)) {
			const child = value[name];
			if (namesRecord(name, child)) leaves.push({ value: name, text: name, key, holder: inner });
			yield* addLeaves(leaves, child, name, inner, depth + 1);
			yield;
		}
	} else leaves.push({ value, text: String(value), key, holder });
}

/** In `{ "card_17": { … } }` the key is data. In `{ "status": … }` it is not. */
function namesRecord(key: string, value: JsonValue): boolean {
	return value !== null && (/[\d@]/.test(key) || (isObject(value) && /^[^a-z]|-/.test(key)));
}

export const resultLeaves = memoInSteps((run: Run) => listLeaves(contentOf(run).value));
export const argumentLeaves = memoInSteps((run: Run) => listLeaves(run.args));
export const resultIndex = memoInSteps((run: Run) => TextIndex.of(resultLeaves(run)));
export const argumentIndex = memoInSteps((run: Run) => TextIndex.of(argumentLeaves(run)));
