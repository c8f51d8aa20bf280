import { setOwn, type JsonObject } from '../../base/json/value';
import type { Profile } from './profile';
import type { TextProfile } from './text-profile';

/** With fewer values than these, a regularity is as likely to be chance. */
const FEWEST_FOR_REQUIRED = 5;
const FEWEST_FOR_PATTERN = 8;
const FEWEST_FOR_CHOICES = 20;

const SHORTEST_MAX_LENGTH = 100;
const SMALLEST_MAX_ITEMS = 5;

/** Twice the value, rounded up to 1, 2 or 5 times a power of ten. */
export function withHeadroom(value: number): number {
	const wanted = Math.max(2 * value, 1);
	const power = 10 ** Math.floor(Math.log10(wanted));
	const rounded = [1, 2, 5, 10].map((step) => step * power).find((bound) => bound >= wanted);
	return Math.min(rounded ?? wanted, Number.MAX_VALUE);
}

/** The tightest JSON Schema that the next call is still likely to fit. */
export function schemaOf(profile: Profile): JsonObject {
	if (profile.isOpaque) return {};
	const { counts } = profile;
	const types = Object.entries(counts).flatMap(([type, count]) => (count > 0 ? [type] : []));
	return {
		type: types.length === 1 ? types[0] : types,
		...(counts.object > 0 && !profile.isMap && objectKeywords(profile)),
		...(counts.array > 0 && listKeywords(profile)),
		...(counts.string > 0 && textKeywords(profile)),
	};
}

/** Whether an argument was in every call, and in enough of them to tell. */
export function isRequired(property: Profile, { counts }: Profile): boolean {
	return property.total === counts.object && counts.object >= FEWEST_FOR_REQUIRED;
}

function objectKeywords(profile: Profile): JsonObject {
	const properties: JsonObject = {};
	const required: string[] = [];
	for (const [key, property] of profile.properties) {
		setOwn(properties, key, schemaOf(property));
		if (isRequired(property, profile)) required.push(key);
	}
	return { properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

function listKeywords({ elements, longestList }: Profile): JsonObject {
	const maxItems = Math.max(withHeadroom(longestList), SMALLEST_MAX_ITEMS);
	return { ...(elements && { items: schemaOf(elements) }), maxItems };
}

function textKeywords(profile: Profile): JsonObject {
	const { text } = profile;
	const maxLength = Math.max(withHeadroom(text.longest), SHORTEST_MAX_LENGTH);
	if (!text.allTokens) return { maxLength };

	const { choices, characters } = text;
	const hasDigits = [...characters].some((character) => /\d/.test(character));
	const isChoice = !profile.isIdentifier && !hasDigits && profile.counts.string === profile.total;
	if (isChoice && choices.total >= FEWEST_FOR_CHOICES && choices.isSaturated) {
		return { enum: choices.values };
	}
	// Where a guard reads the text, a pattern would only repeat it badly.
	const isCode = text.allCodes && text.suited.size === 0;
	return isCode && choices.values.length >= FEWEST_FOR_PATTERN
		? { pattern: patternOf(text) }
		: { maxLength };
}

function patternOf({ shapes, characters, shortest, longest }: TextProfile): string {
	if (!shapes.overflowed && shapes.values.length === 1) return `^${shapes.values[0]}$`;
	const seen = [...characters].join('');
	const ranges = ['A-Z', 'a-z', '0-9'].filter((range) => new RegExp(`[${range}]`).test(seen));
	// A hyphen goes last, where it is no range.
	const marks = [...'#+./:_-'].filter((mark) => characters.has(mark));
	const length = shortest === longest ? longest : `1,${withHeadroom(longest)}`;
	return `^[${[...ranges, ...marks].join('')}]{${length}}$`;
}
