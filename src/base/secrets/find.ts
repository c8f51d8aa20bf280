import { asciiDigits } from '../digits';
import { findCards } from './cards';
import formats from './data/formats.json';

/** Where a secret stands in a text. */
export interface Secret {
	/** With its article: "a GitHub token". */
	name: string;
	start: number;
	end: number;
	isCard?: boolean;
	/** Too uncertain to stop a call for, but cheap to keep out of a record. */
	redactOnly?: boolean;
}

const SHORTEST_SECRET = 9;
/** Not inside a word, unless that is only an escape such as `%20` or `\n`. */
const WORD_START = '(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{2}|\\\\[nrt]))';

// Each pattern either fails within a bounded distance or consumes what it scanned, so that the
// search is linear. Where a pattern has a group, that group is the secret.
const FORMATS = formats.map(({ name, start, rest, anywhere, varied, redactOnly }) => ({
	name,
	varied,
	redactOnly,
	// The look back comes after the start, so that the search can skip ahead to that.
	pattern: new RegExp(`${start}${anywhere ? '' : `(?<=${WORD_START}${start})`}${rest}`, 'dg'),
}));
const MAY_HOLD_KEY = new RegExp(FORMATS.map(({ pattern }) => pattern.source).join('|'));
const NONE: readonly Secret[] = [];

/** The secrets in a text, in order. They may overlap. `key` is the name that it stands under. */
export function findSecrets(text: string, key = ''): readonly Secret[] {
	if (text.length < SHORTEST_SECRET) return NONE;
	const keys = MAY_HOLD_KEY.test(text) ? findKeys(text) : NONE;
	const cards = findCards(asciiDigits(text), key);
	return keys.length + cards.length === 0
		? NONE
		: [...keys, ...cards].sort((one, other) => one.start - other.start);
}

/** The digits of a number that is long enough to be a card's, or else nothing. */
export function cardSizedDigits(value: number): string {
	return value >= 1e12 && Number.isInteger(value) ? String(value) : '';
}

function findKeys(text: string): Secret[] {
	const found: Secret[] = [];
	for (const { name, pattern, varied, redactOnly } of FORMATS) {
		for (let match = pattern.exec(text); match?.indices; match = pattern.exec(text)) {
			const [start, end] = match.indices[1] ?? [match.index, match.index + match[0].length];
			if (!varied || isVaried(text.slice(start, end))) found.push({ name, start, end, redactOnly });
		}
	}
	return found;
}

/** Tells a generated token from words and placeholders such as `YOUR_ACCESS_TOKEN_HERE`. */
function isVaried(token: string): boolean {
	const isMixedCase = /[a-z][A-Z]/.test(token);
	return token.length >= 20 && (isMixedCase || /\d[A-Za-z]|[A-Za-z]\d/.test(token));
}
