import { z } from 'zod';
import { isObject, type JsonObject } from './json/value';
import { nearest } from './text';

/** An object in which an unknown key is an error that suggests the nearest known one. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
	const known = Object.keys(shape);
	const explain = (key: string) => {
		const suggestion = nearest(key, known);
		const fix = suggestion ? `Did you mean "${suggestion}"?` : `Use ${known.join(', ')}.`;
		return `"${key}" is not a known key. ${fix}`;
	};
	const errorMap: z.ZodErrorMap = (issue, { defaultError }) => ({
		message: issue.code === 'unrecognized_keys' ? issue.keys.map(explain).join(' ') : defaultError,
	});
	return z.object(shape, { errorMap }).strict();
}

export const EMPTY_LIST = 'The list is empty. Add an entry, or leave the key out.';

export function list<Entry extends z.ZodTypeAny>(entry: Entry) {
	return z.array(entry).min(1, EMPTY_LIST);
}

export const toolName = z
	.string()
	.trim()
	.min(1)
	.refine((name) => !/[,\n]/.test(name), {
		message: 'Write one name in each entry. A pattern such as get_* covers several tools.',
	});

/** Kept as it is, not copied, so that `__proto__` stays a key. */
export const jsonObject = z.custom<JsonObject>(isObject, {
	message: 'It must be an object, written in { }.',
	fatal: true,
});
