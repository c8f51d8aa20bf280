import type { JsonObject, JsonValue } from '../../../src/base/json/value';
import { rowsOf, fieldText } from '../parameters';

/** The rows of the Trusted Values parameter, by name. */
export function trustedValues(field: JsonValue | undefined): JsonObject {
	return Object.fromEntries(
		rowsOf(field, 'value').map(({ name, value }) => [fieldText(name), value]),
	);
}
