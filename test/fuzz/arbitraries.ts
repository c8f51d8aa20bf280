import fc from 'fast-check';

const key = fc.oneof(
	fc.string({ unit: 'binary', maxLength: 6 }),
	fc.constantFrom('__proto__', 'constructor', 'toJSON', 'id', 'a.b', '[0]', '*', ' a'),
);

/** As it is after a trip through JSON, which has no -0. */
const carried = (value) => JSON.parse(JSON.stringify(value));

const objectOf = (value) =>
	fc.array(fc.tuple(key, value), { maxLength: 4 }).map((entries) => Object.fromEntries(entries));

/** Objects with awkward keys, and texts full of JSON's own punctuation. */
export const jsonObject = objectOf(
	fc.oneof(
		fc.jsonValue({ maxDepth: 2 }),
		objectOf(fc.jsonValue({ maxDepth: 1 })),
		textOf('{', '}', '[', ']', '"', '\\', ',', ':', '\n', 'é', '</think>', '```'),
	),
).map(carried);

/** Texts built from the pieces that matter to a scanner, which random characters rarely form. */
export function textOf(...pieces: string[]) {
	const piece = fc.oneof(
		{ weight: 12, arbitrary: fc.constantFrom(...pieces) },
		{ weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 2 }) },
	);
	return fc.array(piece, { maxLength: 14, size: 'max' }).map((parts) => parts.join(''));
}
