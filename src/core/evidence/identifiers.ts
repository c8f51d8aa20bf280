import lists from './data/en/identifiers.json';
import { nameWords, setsOf } from './words';

const WORDS = setsOf(lists);
const MAX_LENGTH = 128;
const EMAIL = /^[^@\s]+@[^@\s.]+\.[^@\s]+$/;
const DATE_OR_TIME = /^\d{4}-\d\d(?:-\d\d)?(?:$|T)|^\d\d?[:/.]\d\d?(?:[:/.]\d+)?(?:[ap]\.?m)?$/i;
const NUMBER_WITH_UNIT = /^\d[\d.,]*(?:-\d+)?(?:-([a-z-]+)|([a-z]+))$/i;

/** Whether a token is built like a code (`ORD-1042`, `u_81`) or an email address. */
export function looksLikeIdentifier(token: string): boolean {
	if (token.length < 4 || token.length > MAX_LENGTH || /\s|:\/\//.test(token)) return false;
	if (EMAIL.test(token)) return true;
	if (!/\d/.test(token) || !/[a-z#]/i.test(token) || isMeasure(token)) return false;
	return !WORDS.terms.has(token.toLowerCase().replace(/[-_]/g, ''));
}

/** A date, a time or a quantity, such as `10am`, `3rd`, `5GB` or `24-hour`. */
export function isMeasure(token: string): boolean {
	const [, word, unit] = NUMBER_WITH_UNIT.exec(token) ?? [];
	if (word !== undefined) return word.length > 2 && word === word.toLowerCase();
	return DATE_OR_TIME.test(token) || WORDS.units.has(unit?.toLowerCase());
}

/** What `"grounded": "auto"` picks: arguments that are named or shaped like a reference to a record. */
export function isIdentifierArgument(path: string, value: string | number | boolean): boolean {
	const text = String(value);
	if (typeof value === 'boolean' || text === '') return false;
	const words = nameWords(path.slice(path.lastIndexOf('.') + 1));
	if (words.some((word) => WORDS.madeUp.has(word))) return false;
	const last = words.at(-1) ?? '';
	if (WORDS.idKeys.has(last)) return true;
	if (WORDS.freeText.has(last)) return false;
	// A `country_code` of "DE" or a `page_number` of 2 refers to no record.
	if (WORDS.labels.has(last) && /^[\dA-Z-]{5,}$/.test(text) && !isMeasure(text)) return true;
	return typeof value === 'string' && looksLikeIdentifier(text);
}
