import { cardContext, speaksOfCards, type CardContext } from './card-context';
import cards from './data/cards.json';
import type { Secret } from './find';

const oneOf = (patterns: Record<string, string>) =>
	new RegExp(`^(?:${Object.values(patterns).join('|')})$`);

const COMMON = oneOf(cards.networks);
const RARE = oneOf(cards.rareNetworks);
/** Company and article numbers have this length, and some have a card's checksum too. */
const SHARED_LENGTH = 14;
/** A text with this many is a list of cards, and the rest of it counts as one more. */
const MOST_CARDS = 1000;

/** Spaces, dashes and dots of any script, and characters that do not show. */
const GAP = String.raw`[\s._/\u00ad\u00b7\u200b-\u200d\u2010-\u2015\u2022\u2060\u2212\u30fb\u30fc\uff0d\uff0e-]`;
const GAPS = new RegExp(`${GAP}+`, 'g');
/** Unbroken, or grouped as on a card, and not a part of a word, a decimal or a dashed identifier. */
const CANDIDATE = new RegExp(
	String.raw`[2-6](?<![A-Za-z\d].|\d[.-].)\d{3}(?:\d{9,15}|${GAP}{1,5}(?:\d{4}${GAP}{1,5}\d{4}${GAP}{1,5}\d{4}|\d{6}${GAP}{1,5}\d{4,5}))(?![A-Za-z\d]|[.-]\d)`,
	'g',
);
/** Digits in any grouping, which count only beside a word for a card. */
const LOOSE_CANDIDATES = [16, 15, 19].map(
	(length) =>
		new RegExp(String.raw`(?<!\d${GAP}{0,3})[2-6](?:${GAP}{0,3}\d){${length - 1}}(?!\d)`, 'g'),
);
const MAY_HOLD_CARD = new RegExp(String.raw`\d(?:${GAP}{0,5}\d){12}`);
/** The group before, in an IBAN or a long tracking number. */
const EARLIER_GROUP = /(?<!\w)(?:[A-Z]{2}\d\d|[A-Z]{4}|\d{4}) +$/;
const LATER_GROUP = /^ +\d{4}(?!\d)/;

/** `key` is the name that the text stands under. The text's digits must be ASCII. */
export function findCards(text: string, key: string): Secret[] {
	if (!MAY_HOLD_CARD.test(text)) return [];
	const found: Secret[] = [];
	const mayBeLabelled = speaksOfCards(key) || speaksOfCards(text);
	for (const pattern of mayBeLabelled ? [CANDIDATE, ...LOOSE_CANDIDATES] : [CANDIDATE]) {
		const taken = new Set(found.map(({ start }) => start));
		let lastEnd = -2;
		pattern.lastIndex = 0;
		for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
			const [start, end] = [match.index, pattern.lastIndex];
			// A year before a card must not use up the card's groups.
			pattern.lastIndex = start + 1;
			if (start < lastEnd || taken.has(start) || !passesLuhn(text, start, end)) continue;
			const place = { text, start, end, key, followsCard: lastEnd === start - 1 };
			if (!isCardAt(place, pattern !== CANDIDATE)) continue;
			found.push({ name: 'a payment card number', start, end, isCard: true });
			lastEnd = end;
			if (found.length >= MOST_CARDS) return [...found, { ...found[0], start, end: text.length }];
		}
	}
	return found;
}

interface Place {
	text: string;
	start: number;
	end: number;
	key: string;
	followsCard: boolean;
}

function isCardAt({ text, start, end, key, followsCard }: Place, isLoose: boolean): boolean {
	const written = text.slice(start, end);
	const digits = digitsOf(written);
	const context = () => cardContext(text, start, end, key);
	if (!COMMON.test(digits)) {
		return RARE.test(digits) && (!isLoose || digits.length > 16) && context() === 'labelled';
	}
	if (digits === written && !isLoose) return isUnbrokenCard(digits, text, context());
	const looksLikeCard =
		!isLoose && (followsCard || !isFragment(text, start, end)) && isEven(written);
	return looksLikeCard || context() === 'labelled';
}

function isUnbrokenCard(digits: string, text: string, context: CardContext) {
	if (context !== 'unknown') return context !== 'identifier';
	return digits.length !== SHARED_LENGTH || text.trim() === digits;
}

/** One separator throughout. Ranges (`4000-5000 6000-7000`), columns and paths are not cards. */
function isEven(written: string): boolean {
	const gaps = written.match(GAPS) ?? [];
	const marks = new Set(gaps.map((gap) => gap.trim()));
	return marks.size === 1 && !marks.has('/') && !gaps.every((gap) => /[\n\t]/.test(gap));
}

function isFragment(text: string, start: number, end: number): boolean {
	const before = text.slice(Math.max(0, start - 10), start);
	return EARLIER_GROUP.test(before) && LATER_GROUP.test(text.slice(end, end + 10));
}

/** Several times as fast as `replace`, and a text may hold a candidate at every group. */
function digitsOf(written: string): string {
	const codes: number[] = [];
	for (let at = 0; at < written.length; at++) {
		const code = written.charCodeAt(at);
		if (code >= 48 && code <= 57) codes.push(code);
	}
	return String.fromCharCode(...codes);
}

function passesLuhn(text: string, start: number, end: number): boolean {
	let [sum, place] = [0, 0];
	for (let at = end - 1; at >= start; at--) {
		const digit = text.charCodeAt(at) - 48;
		if (digit < 0 || digit > 9) continue;
		const weighted = place++ % 2 === 0 ? digit : digit * 2;
		sum += weighted > 9 ? weighted - 9 : weighted;
	}
	return sum % 10 === 0;
}
