import { append } from '../../base/collections';
import type { Steps } from '../../base/steps';

/** Scripts that put no space between a word and a Latin identifier. Each character is a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]`;
const WORD = new RegExp(`${LETTER}+|${UNSPACED}`, 'gv');

// A token goes on through a hyphen, a dot and the like: `14` is no token of `A-14` or `14.5`.
const GOES_BACK = new RegExp(
	String.raw`(?<=${LETTER}[\-.@+]?|_)|(?<=\d:)\d|(?<=(?<!\d)\d{1,3},)\d{3}(?!\d)`,
	'yv',
);
const GOES_ON = new RegExp(
	String.raw`[\-.@+]?${LETTER}|_|(?<=\d):\d|(?<=(?<!\d)\d{1,3}),\d{3}(?!\d)`,
	'yv',
);

export function indexWords(text: string): string[] {
	return text.toLowerCase().match(WORD) ?? [];
}

/** `matchAll` copies its pattern, which takes longer than reading a short text does. */
function wordFrom(text: string, start: number): RegExpExecArray | null {
	WORD.lastIndex = start;
	const word = WORD.exec(text);
	WORD.lastIndex = 0;
	return word;
}

interface Place<Entry> {
	entry: Entry;
	offset: number;
}

/** Finds values that stand in some texts as whole tokens, without reading the texts again. */
export class TextIndex<Entry extends { text: string }> {
	private readonly places = new Map<string, Array<Place<Entry>>>();

	static *of<Entry extends { text: string }>(entries: Iterable<Entry>): Steps<TextIndex<Entry>> {
		const index = new TextIndex<Entry>();
		for (const entry of entries) {
			for (let word = wordFrom(entry.text, 0); word; ) {
				append(index.places, word[0].toLowerCase(), { entry, offset: word.index });
				yield;
				word = wordFrom(entry.text, word.index + word[0].length);
			}
		}
		return index;
	}

	words(): Iterable<string> {
		return this.places.keys();
	}

	hasWord(word: string): boolean {
		return this.places.has(word);
	}

	/** Whether every word of `value` stands somewhere, as `4471` does in `card_4471`. */
	hasWords(value: string): boolean {
		return this.rarestWord(value) !== undefined;
	}

	/** The first place where `value` stands whole and that `accept` takes. */
	find(
		value: string,
		{ anyCase = false, accept }: { anyCase?: boolean; accept?: (place: Place<Entry>) => boolean },
	): Place<Entry> | undefined {
		const rarest = this.rarestWord(value);
		const wanted = anyCase ? value.toLowerCase() : value;
		for (const { entry, offset: wordOffset } of rarest?.places ?? []) {
			const offset = wordOffset - (rarest?.offset ?? 0);
			const written = offset < 0 ? '' : entry.text.slice(offset, offset + value.length);
			if ((anyCase ? written.toLowerCase() : written) !== wanted) continue;
			const place = { entry, offset };
			if (standsWhole(entry.text, offset, value) && (accept?.(place) ?? true)) return place;
		}
		return undefined;
	}

	private rarestWord(value: string): { places: Array<Place<Entry>>; offset: number } | undefined {
		let rarest;
		for (const { 0: word, index: offset } of value.matchAll(WORD)) {
			const places = this.places.get(word.toLowerCase());
			if (!places) return undefined;
			if (!rarest || places.length < rarest.places.length) rarest = { places, offset };
		}
		return rarest;
	}
}

const UNSPACED_START = new RegExp(`^${UNSPACED}`, 'v');
const UNSPACED_END = new RegExp(`${UNSPACED}$`, 'v');

function standsWhole(text: string, start: number, value: string): boolean {
	const end = start + value.length;
	// Part of a path is another path, although one of its segments may be an identifier.
	if (value.includes('/') && (text[start - 1] === '/' || text[end] === '/')) return false;
	GOES_BACK.lastIndex = start;
	GOES_ON.lastIndex = end;
	return (
		(!GOES_BACK.test(text) || UNSPACED_START.test(value)) &&
		(!GOES_ON.test(text) || UNSPACED_END.test(value))
	);
}
