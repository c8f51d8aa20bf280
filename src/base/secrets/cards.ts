import { cardContext } from './card-context';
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
/**
 * Unbroken, or grouped as on a card, and not a part of a word, a decimal or a dashed identifier.
 * It only looks ahead, so that a year before a card does not use up the card's groups.
 */
const CANDIDATE = new RegExp(
	String.raw`(?<![A-Za-z\d]|\d[.-])(?=(\d{13,19}|\d{4}${GAP}{1,5}(?:\d{4}${GAP}{1,5}\d{4}${GAP}{1,5}\d{4}|\d{6}${GAP}{1,5}\d{4,5}))(?![A-Za-z\d]|[.-]\d))`,
	'g',
);
/** Digits in any grouping, which count only beside a word for a card. */
const LOOSE_CANDIDATES = [16, 15, 19].map(
	(length) =>
		new RegExp(
			String.raw`(?<!\d${GAP}{0,3})(?=([2-6](?:${GAP}{0,3}\d){${length - 1}})(?!\d))`,
			'g',
		),
);
const MAY_HOLD_CARD = new RegExp(String.raw`\d(?:${GAP}{0,5}\d){12}`);
/** The group before, in an IBAN or a long tracking number. */
const EARLIER_GROUP = /(?<!\w)(?:[A-Z]{2}\d\d|[A-Z]{4}|\d{4}) +$/;
const LATER_GROUP = /^ +\d{4}(?!\d)/;

/** `key` is the name that the text stands under. The text's digits must be ASCII. */
export function findCards(text: string, key: string): Secret[] {
	if (!MAY_HOLD_CARD.test(text)) return [];
	const found: Secret[] = [];
	for (const pattern of [CANDIDATE, ...LOOSE_CANDIDATES]) {
		const taken = new Set(found.map(({ start }) => start));
		let lastEnd = -2;
		for (const { 1: written, index: start } of text.matchAll(pattern)) {
			if (start < lastEnd || taken.has(start) || !passesLuhn(written)) continue;
			const digits = written.replace(GAPS, '');
			const isCommon = COMMON.test(digits);
			if (!isCommon && !RARE.test(digits)) continue;

			const end = start + written.length;
			const context = () => cardContext(text, start, end, key);
			let isCard: boolean;
			if (pattern !== CANDIDATE)
				isCard = (isCommon || digits.length > 16) && context() === 'labelled';
			else if (!isCommon) isCard = context() === 'labelled';
			else if (digits === written) isCard = isUnbrokenCard(digits, text, context());
			else {
				const looksLikeCard =
					isEven(written) && (lastEnd === start - 1 || !isFragment(text, start, end));
				isCard = looksLikeCard || context() === 'labelled';
			}
			if (!isCard) continue;
			found.push({ name: 'a payment card number', start, end, isCard });
			lastEnd = end;
			if (found.length < MOST_CARDS) continue;
			return [...found, { ...found[0], start: end, end: text.length }];
		}
	}
	return found;
}

function isUnbrokenCard(digits: string, text: string, context: ReturnType<typeof cardContext>) {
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

function passesLuhn(written: string): boolean {
	let [sum, place] = [0, 0];
	for (let at = written.length - 1; at >= 0; at--) {
		const digit = written.charCodeAt(at) - 48;
		if (digit < 0 || digit > 9) continue;
		const weighted = place++ % 2 === 0 ? digit : digit * 2;
		sum += weighted > 9 ? weighted - 9 : weighted;
	}
	return sum % 10 === 0;
}
