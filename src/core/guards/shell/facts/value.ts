import { expandBraces } from '../../path/braces';
import { escapeGlob, parseName, unescapeGlob } from '../../path/name';

/**
 * What is known of a text before the command runs. It is written as a glob, so literal text is
 * escaped, and the control characters below stand for the pieces that a glob cannot express.
 */
export type Value = string;

/** Any text, which the command itself may have chosen. */
export const UNKNOWN = '\x00';
/** A variable that the command did not set. */
export const INHERITED = '\x01';
/** Text from the network. */
export const DOWNLOADED = '\x02';
/** The folder in which the command starts. */
export const START = '\x03';
/** After a folder: the folder itself, or anything below it. */
export const BELOW = '\x04';
/** Where one word ends and the next begins. */
export const BREAK = '\x05';
/** Around and between the alternatives of a value that is one of several. */
const [OPEN, OR, CLOSE] = ['\x0e', '\x0f', '\x10'];
const DIGITS = '\x06';
/** A glob for a number. The mark in it tells it from a glob that finds a file such as `1;id`. */
export const NUMBER = `[0-9${DIGITS}]*`;

const classOf = (marks: string[], flags = '') => new RegExp(`[${marks.join('')}]`, flags);
const MARKS = [UNKNOWN, INHERITED, DOWNLOADED, START, BELOW, BREAK, OPEN, OR, CLOSE];
const [MARK, EVERY_MARK] = [classOf(MARKS), classOf([...MARKS, DIGITS], 'g')];
/** A piece of which nothing is known. */
export const GAP = classOf([UNKNOWN, INHERITED, DOWNLOADED]);
const LONGEST_CHOICE = 4096;

/** One argument of a command. */
export interface Word {
	/** As the command spells it. */
	text: string;
	value: Value;
	/** It holds an unquoted unknown, so it may become any number of words. */
	splits?: boolean;
	/** It holds an unquoted wildcard, so it may become several names of files. */
	globs?: boolean;
}

/** Keeps a command from passing its own control characters off as marks. */
export function unmarked(glob: string): Value {
	return glob.replace(EVERY_MARK, UNKNOWN);
}

export function literal(text: string): Value {
	return unmarked(escapeGlob(text));
}

export function wordOf(text: string): Word {
	return { text, value: literal(text) };
}

/** The text of a value, with 1 for each number in it. */
export function knownText(value: Value): string | undefined {
	return exactly(value.replaceAll(NUMBER, '1'));
}

/** The one text that a value can be. */
export function exactly(value: Value): string | undefined {
	if (MARK.test(value)) return undefined;
	const name = parseName(value);
	return typeof name === 'string' ? name : undefined;
}

export function display(value: Value): string {
	return unescapeGlob(value.replaceAll(NUMBER, UNKNOWN)).replace(EVERY_MARK, '…');
}

export function hasChoice(value: Value): boolean {
	return value.includes(OPEN);
}

/** A value that is one of several. */
export function oneOf(values: Value[]): Value {
	const all = [...new Set(values.flatMap(alternatives))];
	if (all.length < 2) return all[0] ?? '';
	const choice = OPEN + all.join(OR) + CLOSE;
	return choice.length > LONGEST_CHOICE ? opaque(values) : choice;
}

export function alternatives(value: Value): Value[] {
	if (!hasChoice(value)) return [value];
	const braces = value
		.replace(/\\.|[{},]/gs, (found) => (found.length > 1 ? found : `\\${found}`))
		.replaceAll(OPEN, '{')
		.replaceAll(OR, ',')
		.replaceAll(CLOSE, '}');
	return expandBraces(braces) ?? [opaque([value])];
}

/** What comes of some values by a way that is not followed. A download stays a download. */
export function opaque(sources: Array<Value | undefined>): Value {
	return sources.some((value) => value?.includes(DOWNLOADED)) ? DOWNLOADED : UNKNOWN;
}

/** Whether each line of an output is the path of a file that a search found. */
export function isFileList(value: Value | undefined): boolean {
	return value !== undefined && value.includes(BELOW) && !value.includes('\n');
}

export function isNumeric(value: Value): boolean {
	return alternatives(value).every(
		(one) => one === INHERITED || /^-?[\d.]*$/.test(one.replaceAll(NUMBER, '').trim()),
	);
}

export function baseName(value: Value): Value {
	return value.split('/').findLast((name) => name !== '') ?? '';
}
