import { WORD_LISTS } from './data';
import { fold, memoize, rootOf, stemOf } from './words';

/**
 * - `hedge`, `contrast`, `negation`, `condition`: "might"; "but"; "not"; "if" or "until".
 * - `statement`: opens a sentence that reports a fact.
 * - `alternative`: offers another course. `safeguard`: makes a course safer than the plan.
 * - `filler`, `noRisk`, `samePlan`, `against`: what the reason codes of those names look for.
 */
export type Cue = keyof (typeof WORD_LISTS)[number]['cues'];

interface WordList {
	spaced: boolean;
	/** The share of a text's words that the lists hold if it is in this language. Null for short lists. */
	minCoverage: number | null;
	grammar: string[];
	generic: string[];
	synonyms: string[];
	cues: Record<Cue, string[]>;
	topics: Partial<Record<string, string[]>>;
}

/** The word lists of one language, compiled. */
export class Language {
	/** False where words run together or carry their particles, as in Chinese or Korean. */
	readonly spaced: boolean;
	/** The fields of work that a stem belongs to, under the same names in every language. */
	readonly topics = new Map<string, Set<string>>();
	private readonly grammar: Set<string>;
	private readonly generic: Set<string>;
	private readonly synonyms: string[][];
	private readonly patterns = new Map<Cue, RegExp>();

	constructor(private readonly list: WordList) {
		this.spaced = list.spaced;
		this.grammar = new Set(listed(list.grammar));
		this.generic = new Set(listed(list.generic).map(rootOf));
		this.synonyms = list.synonyms.map((line) => listed([line]).map(stemOf));
		for (const [topic, lines] of Object.entries(list.topics)) {
			for (const stem of listed(lines).map(stemOf)) {
				this.topics.set(stem, (this.topics.get(stem) ?? new Set<string>()).add(topic));
			}
		}
	}

	isCertain(coverage: number): boolean {
		return coverage >= (this.list.minCoverage ?? Infinity);
	}

	/** An article, pronoun, auxiliary or the like. */
	isGrammar(word: string): boolean {
		if (this.grammar.has(word)) return true;
		return !this.spaced && [...word].every((letter) => this.grammar.has(letter));
	}

	/** A word that could stand in an objection to any plan. */
	isGeneric(word: string): boolean {
		return this.generic.has(rootOf(word));
	}

	/** The stems, and those of other words for the same thing. */
	withSynonyms(stems: ReadonlySet<string>): Set<string> {
		const groups = this.synonyms.filter((group) => group.some((stem) => stems.has(stem)));
		return new Set([...stems, ...groups.flat()]);
	}

	says(cue: Cue, clause: string): boolean {
		return clause.search(this.pattern(cue)) >= 0;
	}

	voicesDoubt(clause: string): boolean {
		return this.says('hedge', clause) || this.says('contrast', clause);
	}

	without(cue: Cue, clause: string): string {
		return clause.replace(this.pattern(cue), '');
	}

	private pattern(cue: Cue): RegExp {
		const pattern = this.patterns.get(cue) ?? compile(this.list.cues[cue], this.list.spaced);
		this.patterns.set(cue, pattern);
		return pattern;
	}
}

/** The words of a list, which a data file gives as lines. */
function listed(lines: string[] = []): string[] {
	return fold(lines.join(' ')).split(' ');
}

/** A phrase is a pattern without repetition, where `*` ends a word and `~` skips a few words. */
function compile(phrases: string[], spaced: boolean): RegExp {
	if (phrases.length === 0) return /(?!)/g;
	const source = fold(phrases.join('|'))
		.replaceAll('*', '[^ ]{0,12}')
		.replaceAll(spaced ? '~ ' : '~', spaced ? '(?:[^ ]{1,30} ){0,4}' : '.{0,8}');
	return new RegExp(spaced ? `(?<![^ ])(?:${source})(?![^ ])` : source, 'g');
}

let languages: Language[] | undefined;

export interface Guess {
	/** The nearest language. Its phrases mean something where they are found. */
	language: Language;
	/** Only then does it mean something that a phrase is not found. */
	certain: boolean;
}

function allLanguages(): Language[] {
	return (languages ??= WORD_LISTS.map((list) => new Language(list)));
}

export function english(): Language {
	return allLanguages()[0];
}

/** For a text that is too short to show its language. */
export function anyLanguageSays(cue: Cue, clause: string): boolean {
	return allLanguages().some((language) => language.says(cue, clause));
}

const languagesWith = memoize((word) =>
	allLanguages().filter((language) => language.isGrammar(word) || language.isGeneric(word)),
);

export function guessLanguage(words: readonly string[]): Guess {
	const counts = new Map<Language, number>();
	for (const word of words) {
		for (const language of languagesWith(word)) {
			counts.set(language, (counts.get(language) ?? 0) + 1);
		}
	}
	let best = { language: english(), hits: 0 };
	for (const language of allLanguages()) {
		const hits = counts.get(language) ?? 0;
		if (hits > best.hits) best = { language, hits };
	}

	return { language: best.language, certain: best.language.isCertain(best.hits / words.length) };
}
