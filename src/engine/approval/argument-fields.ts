import { parseJson } from '../../base/json/parse';
import { joinPath } from '../../base/json/path';
import { isObject, setOwn, type JsonObject, type JsonValue } from '../../base/json/value';
import { splitAtUnseen } from '../../base/unseen';

/** One argument as a form shows it. An object gives a field for each of its values. */
export interface ArgumentField {
	keys: string[];
	path: string;
	value: JsonValue;
	/** `json` also stands for text that a plain field would hide a part of. */
	kind: 'text' | 'number' | 'boolean' | 'json';
}

const WANTED = {
	text: 'text',
	number: 'a number, such as 1250.5',
	boolean: 'true or false',
	json: 'JSON',
};

export function argumentFields(args: JsonObject, within: string[] = []): ArgumentField[] {
	return Object.entries(args).flatMap(([key, value]) => {
		const keys = [...within, key];
		if (isObject(value) && Object.keys(value).length > 0) return argumentFields(value, keys);
		return { keys, path: keys.reduce(joinPath, ''), value, kind: kindOf(value) };
	});
}

function kindOf(value: JsonValue): ArgumentField['kind'] {
	if (typeof value === 'string') return splitAtUnseen(value).length === 1 ? 'text' : 'json';
	if (typeof value === 'number') return 'number';
	return typeof value === 'boolean' ? 'boolean' : 'json';
}

/** The arguments with what was typed into their fields, or what is wrong with that. */
export function withFields(
	args: JsonObject,
	typed: ReadonlyArray<string | undefined>,
): JsonObject | string {
	const edited = structuredClone(args);
	for (const [index, field] of argumentFields(args).entries()) {
		const text = typed[index];
		if (text === undefined) continue;
		const value = valueIn(field, text);
		if (value === undefined) return `${field.path} must be ${WANTED[field.kind]}.`;
		const parent = field.keys.slice(0, -1).reduce((one, key) => one[key] as JsonObject, edited);
		setOwn(parent, field.keys[field.keys.length - 1], value);
	}
	return edited;
}

function valueIn({ kind, value }: ArgumentField, text: string): JsonValue | undefined {
	if (kind === 'text') {
		// A browser sends every line break as CRLF, whatever the field held.
		const [shown, lines] = [String(value), text].map((one) => one.replaceAll('\r\n', '\n'));
		if (lines === shown) return value;
		return shown === value ? lines : lines.replaceAll('\n', '\r\n');
	}
	const json = parseJson(text.trim());
	if ('problem' in json) return undefined;
	return kind === 'json' || kindOf(json.value) === kind ? json.value : undefined;
}
