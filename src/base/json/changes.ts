import { joinPath } from './path';
import { isObject, own, type JsonObject, type JsonValue } from './value';
import { canonicalJson } from '../digest';
import { clip } from '../text';

const MAX_PATH_LENGTH = 300;

/** One difference between two sets of arguments. A side that lacks the path is left out. */
export interface Change {
	path: string;
	from?: JsonValue;
	to?: JsonValue;
}

/** What an edit changes. A list counts as one value, since its elements have no names to go by. */
export function changesBetween(before: JsonObject, after: JsonObject, within = ''): Change[] {
	return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
		const path = clip(joinPath(within, key), MAX_PATH_LENGTH);
		const [from, to] = [own(before, key), own(after, key)];
		if (isObject(from) && isObject(to)) return changesBetween(from, to, path);
		if (from === undefined) return { path, to };
		if (to === undefined) return { path, from };
		return canonicalJson(from) === canonicalJson(to) ? [] : { path, from, to };
	});
}
