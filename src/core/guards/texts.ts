import { joinPath } from '../../base/json/path';
import { isObject, type JsonValue } from '../../base/json/value';
import { excerpt, normalize } from '../../base/text';

type Steps = ReadonlyArray<string | number>;

/** `key` is the name that the text stands under. `path` gives its place, as it may be shown. */
type TextVisitor = (
	text: string,
	key: string,
	steps: Steps,
	path: () => string | undefined,
) => void;

/** Smaller numbers identify nothing. */
const LEAST_NUMBER = 1e6;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** A text as a person reads it: without invisible characters, and with wide letters as plain ones. */
export function asItLooks(text: string): string {
	return normalize(text.replace(INVISIBLE, ''), 'NFKC');
}

/** Visits every key, text and long whole number in a value. */
export function eachText(root: JsonValue, visitor: TextVisitor): void {
	const steps: Array<string | number> = [];
	// A key can be the secret, and a path is shown to people.
	const path = () =>
		steps.reduce<string>(
			(start, step) => joinPath(start, typeof step === 'string' ? excerpt(step, 80) : step),
			'',
		) || undefined;

	const enter = (step: string | number, value: JsonValue, key: string) => {
		steps.push(step);
		if (typeof step === 'string') visitor(step, '', steps, path);
		visit(value, key);
		steps.pop();
	};
	const visit = (value: JsonValue, key: string) => {
		if (typeof value === 'string') visitor(value, key, steps, path);
		else if (typeof value === 'number') {
			if (value >= LEAST_NUMBER && Number.isInteger(value))
				visitor(String(value), key, steps, path);
		} else if (Array.isArray(value)) value.forEach((element, index) => enter(index, element, key));
		else if (isObject(value)) for (const name of Object.keys(value)) enter(name, value[name], name);
	};
	visit(root, '');
}
