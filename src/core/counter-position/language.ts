import { fold, rootOf, wordStem } from './words';

/** What a phrase can tell. docs/require-counter-position.md gives an example of each. */
export type Cue =
	// The shape of a sentence
	| ('hedge' | 'contrast' | 'negation' | 'condition' | 'statement' | 'joins')
	// What it says of the call
	| ('harm' | 'praise' | 'noRisk' | 'pointsAtCall')
	// Another course
	| ('alternative' | 'safeguard' | 'samePlan')
	// Advice against the call
	| ('against' | 'forbids' | 'acts' | 'thisCall' | 'notAVerdict' | 'abandons')
	// No objection at all
	| ('filler' | 'steers');

/** A file in data/. */
export interface WordList {
	name: string;
	spaced: boolean;
	/** The share of a text's words that the lists hold if it is in this language. Null for short lists. */
	minCoverage: number | null;
	grammar: string[];
	generic: string[];
	synonyms?: string[];
	cues: Partial<Record<Cue, string[]>>;
}

/** The word lists of one language, compiled. */
export class Language {
	/** False where words run together or carry their particles, as in Chinese or Korean. */
	readonly spaced: boolean;
	readonly name: string;
	private readonly grammar: Set<string>;
	private readonly generic: Set<string>;
	private readonly synonyms: string[][];
	private readonly patterns = new Map<Cue, RegExp>();

	constructor(private readonly list: WordList) {
		this.spaced = list.spaced;
		this.grammar = new Set(listed(list.grammar));
		this.generic = new Set(listed(list.generic).map(rootOf));
		this.name = list.name;
		this.synonyms = (list.synonyms ?? []).map((line) => listed([line]).map(wordStem));
	}

	isCertain(coverage: number): boolean {
		return coverage >= (this.list.minCoverage ?? Infinity);
	}

	knows(cue: Cue): boolean {
		return cue in this.list.cues;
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

	/** The statements of a clause that runs on: "It is wrong and it must not be sent". */
	statementsOf(clause: string): string[] {
		return clause
			.replace(this.pattern('joins'), '\n')
			.split('\n')
			.map((part) => part.trim());
	}

	private pattern(cue: Cue): RegExp {
		const pattern = this.patterns.get(cue) ?? compile(this.list.cues[cue] ?? [], this.list.spaced);
		this.patterns.set(cue, pattern);
		return pattern;
	}
}

/** The words of a list, which a data file gives as lines. */
function listed(lines: string[]): string[] {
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
