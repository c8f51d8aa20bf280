import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { objectOf } from '../values';

/** The rows of a fixed collection. */
export function rowsOf(collection: JsonValue | undefined, group: string): JsonObject[] {
	return [objectOf(collection)[group]].flat().filter(isObject);
}

/** A text field, or undefined where it was left empty. */
export function fieldText(field: JsonValue | undefined): string | undefined {
	return field === undefined || field === null ? undefined : String(field).trim() || undefined;
}
