/** Something personal in a text. */
export interface Detail {
	/** With its article: "a phone number". */
	name: string;
	/** As it is written. */
	text: string;
}

/** Finds one type of detail in a text with ASCII digits. `key` is the name that it stands under. */
export type Detector = (text: string, key: string) => Iterable<Detail>;

const REACH = 40;

/** The words before a place in a text, or else its key, in lower case and with spaces between them. */
export function wordsBefore(text: string, index: number, key: string): string {
	const before = text.slice(Math.max(0, index - REACH), index);
	return (/\p{L}/u.test(before) ? before : key.slice(-REACH))
		.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
		.toLowerCase();
}

/** Tests for one of some words, at most three short words before the end. `*` ends a stem. */
export function labelTest(words: string): (before: string) => boolean {
	const any = words.replaceAll('*', '[\\p{L}]{0,12}').replaceAll(' ', '|').replaceAll('_', '[ -]?');
	const pattern = new RegExp(
		`(?<![a-z])(?:${any})(?:[^\\p{L}\\d]{1,4}(?:number|num|no|nr|n|me|us|him|her|them|at|on|is|ist|est|es|unter|au|al|\\p{L}{0,2}n[uú]mm?[eé]ro?)){0,3}[^\\p{L}\\d]{0,6}$`,
		'u',
	);
	return (before) => pattern.test(before);
}
