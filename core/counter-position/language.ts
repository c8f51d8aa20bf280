import { WORD_LISTS } from './data/languages';
import { fold, stemOf } from './words';

/**
 * - `doubt`, `negation`, `condition`: a hedge or contrast; "not"; "if" or "until".
 * - `alternative`: offers another course. `safeguard`: makes a course safer than the plan.
 * - `filler`, `noRisk`, `samePlan`, `against`: what the reason codes of those names look for.
 */
export type Cue = keyof (typeof WORD_LISTS)[number]['cues'];
type WordList = (typeof WORD_LISTS)[number];

/** In text that is really in a language, its lists hold at least this share of the words. */
const MIN_COVERAGE = 0.4;

/** The word lists of one language, compiled. */
export class Language {
	readonly name: string;
	private readonly grammar: Set<string>;
	private readonly generic: Set<string>;
	private readonly patterns = new Map<Cue, RegExp>();

	constructor(private readonly list: WordList) {
		this.name = list.name;
		this.grammar = new Set(listed(list.grammar));
		this.generic = new Set(listed(list.generic).map(stemOf));
	}

	/** An article, pronoun, auxiliary or the like. */
	isGrammar(word: string): boolean {
		return this.grammar.has(word);
	}

	/** A stem that could stand in an objection to any plan. */
	isGeneric(stem: string): boolean {
		return this.generic.has(stem);
	}

	says(cue: Cue, clause: string): boolean {
		return clause.search(this.pattern(cue)) >= 0;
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
export function listed(lines: string[]): string[] {
	return fold(lines.join(' ')).split(' ');
}

/** A phrase is a pattern without repetition, where `*` ends a word and `~` skips a few words. */
function compile(phrases: string[], spaced: boolean): RegExp {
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

export function guessLanguage(words: readonly string[]): Guess {
	languages ??= WORD_LISTS.map((list) => new Language(list));
	const stems = words.map(stemOf);
	let best = { language: languages[0], hits: 0 };
	for (const language of languages) {
		let hits = 0;
		words.forEach((word, index) => {
			if (language.isGrammar(word) || language.isGeneric(stems[index])) hits++;
		});
		if (hits > best.hits) best = { language, hits };
	}
	return { language: best.language, certain: best.hits >= words.length * MIN_COVERAGE };
}
