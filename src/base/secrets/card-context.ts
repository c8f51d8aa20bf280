import words from './data/card-words.json';

/**
 * What the surroundings say of a number: a word for a card stands right before it (`labelled`), its
 * sentence speaks of paying (`likely`), or it names an order, a page or the like (`identifier`).
 */
export type CardContext = 'labelled' | 'likely' | 'identifier' | 'unknown';

const REACH = 60;
const URL_REACH = 300;

/** Each entry is a list with spaces. A `*` stands for the rest of a word, or of a compound. */
function anyWord(lists: string[]): string {
	const spell = (word: string) =>
		word.startsWith('*') ? word.slice(1) : `(?<![a-zà-ÿа-я])${word}`;
	const entries = lists.flatMap((list) => list.split(' ')).map(spell);
	return `(?:${entries.join('|').replaceAll('*', '[^\\s\\d]{0,12}')})(?![a-zà-ÿа-я])`;
}

const MARKS = String.raw`[\s"':=#№°º./_(\[*-]{0,6}`;
const FILLERS = `(?:${MARKS}(?:${words.fillers.join('|')})){0,3}${MARKS}$`;
const CARD_WORD = new RegExp(anyWord(words.cards));
const CARD_STEM = new RegExp(words.cards.join(' ').replaceAll('*', '').replaceAll(' ', '|'), 'i');
const CARD_LABEL = new RegExp(anyWord(words.cards) + FILLERS);
const PAYING = new RegExp(anyWord(words.paying));
const OTHER_LABEL = new RegExp(anyWord(words.identifiers) + FILLERS);
const EXPIRY =
	/^[\s,;|(]{1,4}(?:(?:exp|valid)\D{0,12})?(?:0[1-9]|1[0-2]) ?\/ ?(?:20)?\d\d(?![\d/])|^\D{1,20}\bcv[vc]/i;
/** `#123`, `act_123`, `posts/123`, or an abbreviation such as `CNPJ 123` in a text that is not all capitals. */
const MARKED = /(?:[#№] ?|[A-Za-z][_-]|\w\/|^(?:.*[a-z].*[^A-Za-z]|\W*)[A-Z]{3,6}:? )$/s;
const LOWER_ASCII = /^[ -@[-~]*$/;
const IN_URL = /(?:https?:\/\/|www\.)[^\s"'<>]*$/;
/** In "Card for the order: …", the order is what the card is for. */
const CARD_FOR = new RegExp(`^\\W*(?:\\S+ )?${anyWord(words.cards)} for `);
const FOR_SOMETHING = /(?:[:=]| is)\s*$|\b(?:the|this) \S+ $/;

/** A quick test that holds wherever a number could be `labelled`. */
export function speaksOfCards(text: string): boolean {
	return CARD_STEM.test(text);
}

/** Reads around `text.slice(start, end)`. `key` is the name that the text stands under. */
export function cardContext(text: string, start: number, end: number, key: string): CardContext {
	const written = text.slice(Math.max(0, start - REACH), start);
	const before = plain(/[\p{L}\d]/u.test(written) ? written : key.slice(-REACH));
	if (CARD_LABEL.test(before)) return 'labelled';
	if (EXPIRY.test(text.slice(end, end + 30))) return 'likely';
	if (IN_URL.test(text.slice(Math.max(0, start - URL_REACH), start))) return 'identifier';

	const sentence = before.split(/[.!?。]\s|\n(?=.*\p{L})/u).at(-1) ?? '';
	const isOfPaying = () => CARD_WORD.test(sentence) || PAYING.test(sentence);
	if (OTHER_LABEL.test(before)) {
		const isCardFor = CARD_FOR.test(sentence) || (FOR_SOMETHING.test(before) && isOfPaying());
		return isCardFor ? 'likely' : 'identifier';
	}
	if (isOfPaying() || CARD_WORD.test(plain(key.slice(-REACH)))) return 'likely';
	return MARKED.test(written) ? 'identifier' : 'unknown';
}

/** In lower case, with `orderId` as two words. */
function plain(text: string): string {
	if (LOWER_ASCII.test(text)) return text;
	return text
		.normalize('NFKC')
		.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
		.toLowerCase();
}
