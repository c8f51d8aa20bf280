import type { Cue, Language } from './language';
import { wordStem } from './words';

/** Text that is split into clauses and words, and not yet read in a language. */
export interface Split {
	sentences: string[][];
	words: string[];
}

/** A stretch of the agent's text, read in one language. */
export class Passage {
	readonly sentences: string[][];
	readonly clauses: string[];
	readonly words: string[];
	/** The stems of all but the grammar words. */
	readonly content = new Set<string>();
	/** The content that would not fit just any plan. */
	readonly specific = new Set<string>();

	constructor(
		{ sentences, words }: Split,
		readonly language: Language,
	) {
		this.sentences = sentences;
		this.clauses = sentences.flat();
		this.words = words;
		for (const word of words) {
			if (language.isGrammar(word)) continue;
			const stem = wordStem(word);
			this.content.add(stem);
			if (!language.isGeneric(word)) this.specific.add(stem);
		}
	}

	says(cue: Cue): boolean {
		return this.clauses.some((clause) => this.language.says(cue, clause));
	}

	/** How many specific stems it has beyond the `known` ones. */
	adds(known: ReadonlySet<string>): number {
		let added = 0;
		for (const stem of this.specific) if (!known.has(stem)) added++;
		return added;
	}
}
