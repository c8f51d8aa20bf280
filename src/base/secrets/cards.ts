import cards from './data/cards.json';
import type { Secret } from './find';

const anyOf = (patterns: Record<string, string>) =>
	new RegExp(`^(?:${Object.values(patterns).join('|')})$`);
const labelled = (words: string[]) =>
	new RegExp(
		`(?<![a-z])(?:${words.join('|')})s?[ _-]?(?:id|number|num|no)?s?(?: is)?[\\s"':=#./]{0,5}$`,
		'i',
	);

const COMMON = anyOf(cards.networks);
const RARE = anyOf(cards.rareNetworks);
const CARD_LABEL = labelled(cards.cardLabels);
const OTHER_LABEL = labelled(cards.otherLabels);
const LABEL_REACH = 32;

/**
 * Unbroken, or grouped as on a card, and not a part of a word, a decimal or a dashed identifier.
 * It only looks ahead, so that a year before a card does not use up the card's groups.
 */
const CANDIDATE =
	/(?<![A-Za-z\d]|\d[.-])(?=(\d{13,19}|\d{4}([ \u00a0.-])(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5}))(?![A-Za-z\d]|[.-]\d))/g;
/** The group before, in an IBAN or a long tracking number. */
const EARLIER_GROUP = /(?<!\w)(?:[A-Z]{2}\d\d|[A-Z]{4}|\d{4}) $/;
const LATER_GROUP = /^ \d{4}(?!\d)/;

export const CARD_START = '\\d{4}[ \\u00a0.-]?\\d{4}';

/** `key` is the name that the text stands under, which labels it as a word before it would. */
export function findCards(text: string, key: string): Secret[] {
	const found: Secret[] = [];
	for (const { 1: written, 2: separator, index: start } of text.matchAll(CANDIDATE)) {
		const end = start + written.length;
		const digits = separator ? written.replaceAll(separator, '') : written;
		if (start < (found.at(-1)?.end ?? 0) || !passesLuhn(digits)) continue;

		const before = start === 0 ? key : text.slice(Math.max(0, start - LABEL_REACH), start);
		const label = before.slice(-LABEL_REACH).replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
		const followsCard = found.at(-1)?.end === start - 1;
		const isFragment =
			!followsCard && EARLIER_GROUP.test(before) && LATER_GROUP.test(text.slice(end, end + 6));
		const isCard = CARD_LABEL.test(label)
			? COMMON.test(digits) || RARE.test(digits)
			: COMMON.test(digits) && (separator ? !isFragment : !OTHER_LABEL.test(label));
		if (isCard) found.push({ name: 'a payment card number', start, end, isCard });
	}
	return found;
}

function passesLuhn(digits: string): boolean {
	let sum = 0;
	for (let place = 0; place < digits.length; place++) {
		const weighted = Number(digits[digits.length - 1 - place]) * (place % 2 === 0 ? 1 : 2);
		sum += weighted > 9 ? weighted - 9 : weighted;
	}
	return sum % 10 === 0;
}
