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
const STEM_LENGTH = 5;

let segmenter: Intl.Segmenter | undefined;

/** Lower case, without accents, apostrophes or invisible characters. */
export function fold(text: string): string {
	const plain = NOT_ASCII.test(text)
		? text.normalize('NFKD').replace(OPTIONAL_MARKS, '').normalize('NFC')
		: text;
	return plain
		.toLowerCase()
		.replace(/n['’ʼ]t\b/g, 'nt')
		.replace(/['’ʼ]/g, ' ');
}

/** The sentences of folded text, each as clauses whose words are set apart by single spaces. */
export function sentencesOf(folded: string): string[][] {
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

export function isUnspaced(text: string): boolean {
	return NOT_ASCII.test(text) && UNSPACED.test(text);
}

function segment(run: string): string[] {
	if (!UNSPACED.test(run)) return [run];
	const words = (segmenter ??= new Intl.Segmenter('en', { granularity: 'word' }));
	return (run.match(PIECE) ?? []).flatMap((piece) =>
		Array.from(words.segment(piece), (found) => found.segment),
	);
}

/** What the forms of a word have in common: crude, but the same for every text that is compared. */
export function stemOf(word: string): string {
	if (/\d/.test(word)) return /^[a-z\d]+/.exec(word)?.[0] ?? word;
	if (/^[가-힣]/.test(word)) return word.slice(0, 2);
	if (/^[а-я]/.test(word)) return word.replace(/(?<=...)[аеиоуыэюяь]+$/, '').slice(0, STEM_LENGTH);
	if (NOT_ASCII.test(word)) return word.slice(0, STEM_LENGTH);
	return word
		.replace(/(?<=..)ie[sd]$/, 'y')
		.replace(/(?<=...)(?:ings?|ed|es|e|(?<!s)s)$/, '')
		.replace(/(?<=..)(.)\1$/, '$1')
		.slice(0, STEM_LENGTH + 1);
}

/** The share of `some` that is also in `others`, from 0 to 1. */
export function shareIn(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
	let shared = 0;
	for (const member of some) if (others.has(member)) shared++;
	return shared / Math.max(some.size, 1);
}
