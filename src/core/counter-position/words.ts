import { normalize } from '../../base/text';

/** Scripts that are written without spaces between words. */
const UNSPACED =
	/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}]/u;
const NOT_ASCII = /[^ -~\s]/;
/** Accents, Hebrew and Arabic vowel signs, and invisible characters: writers differ on them. */
const OPTIONAL_MARKS = /\p{Cf}|[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]/gu;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const SENTENCE_END = /[.!?](?![a-z\d])|[;\n。؟؛।۔።։။។]|[!?](?=.)/u;
const CLAUSE_END = /[,:](?!\d)|[、،—–()]| -+ /u;
/** Intl.Segmenter takes more than linear time, so it gets short pieces. */
const PIECE = /.{1,200}/gu;
const HANGUL = /^\p{sc=Hang}/u;
const ENDING = /(?<=...)(?:ings?|ions?|ed|[aeo]s?|(?<!s)s|[аеиоуыэюяь]{1,2}[вмх]?)$/;
const ROOT_LENGTH = 8;
const STEM_LENGTH = 6;
const MAX_MEMOIZED_WORDS = 10_000;
/** A longer string may be a view that keeps the whole of its text in memory. */
const MAX_MEMOIZED_LENGTH = 12;

let segmenter: Intl.Segmenter | undefined;

/** Lower case, without accents, apostrophes or invisible characters. */
export function fold(text: string): string {
	const plain = NOT_ASCII.test(text)
		? normalize(normalize(text, 'NFKD').replace(OPTIONAL_MARKS, ''), 'NFC')
		: text;
	return plain
		.toLowerCase()
		.replace(/n['’ʼ]t\b/g, 'nt')
		.replace(/['’ʼ]/g, ' ');
}

/** The sentences of folded text, each as clauses whose words are set apart by single spaces. */
export function wordsBySentence(folded: string): string[][] {
	return folded
		.split(SENTENCE_END)
		.map((sentence) =>
			sentence
				.split(CLAUSE_END)
				.map((clause) => clause.match(WORD)?.join(' ') ?? '')
				.filter((clause) => clause !== ''),
		)
		.filter((clauses) => clauses.length > 0);
}

/** The words of folded text, in any script. */
export function wordsOf(folded: string): string[] {
	const runs = folded.match(WORD) ?? [];
	return isUnspaced(folded) ? runs.flatMap(segment) : runs;
}

function isUnspaced(text: string): boolean {
	return NOT_ASCII.test(text) && UNSPACED.test(text);
}

function segment(run: string): string[] {
	if (!UNSPACED.test(run)) return [run];
	const words = (segmenter ??= new Intl.Segmenter('en', { granularity: 'word' }));
	return (run.match(PIECE) ?? []).flatMap((piece) =>
		Array.from(words.segment(piece), (found) => found.segment),
	);
}

/** Words recur so often that even the bookkeeping of an LRU cache would cost more than they do. */
export function memoize<Value>(make: (word: string) => Value): (word: string) => Value {
	const known = new Map<string, Value>();
	return (word) => {
		if (word.length > MAX_MEMOIZED_LENGTH) return make(word);
		if (known.size >= MAX_MEMOIZED_WORDS) known.clear();
		let value = known.get(word);
		if (value === undefined) known.set(word, (value = make(word)));
		return value;
	};
}

/** A word without its commonest endings: crude, but the same for every text that is compared. */
export const rootOf = memoize((word) => {
	if (/\d/.test(word)) return /^[a-z\d]+/.exec(word)?.[0] ?? word;
	if (HANGUL.test(word)) return word.slice(0, 2);
	return word
		.replace(/(?<=..)ie[sd]$/, 'y')
		.replace(ENDING, '')
		.replace(/(?<=..)([a-z])\1$/, '$1')
		.slice(0, ROOT_LENGTH);
});

/** The start of a root, which "deliver" and "delivery" have in common. */
export const wordStem = memoize((word) =>
	/\d/.test(word) ? rootOf(word) : rootOf(word).slice(0, STEM_LENGTH),
);

/** The share of `some` that is also in `others`, from 0 to 1. */
export function shareIn(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
	let shared = 0;
	for (const member of some) if (others.has(member)) shared++;
	return shared / Math.max(some.size, 1);
}
