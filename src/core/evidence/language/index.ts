import { asStep } from '../../../base/work';
import type { LanguageFile, WordClass } from './file';
import { Lexicon, type Sense } from './lexicon';

/** The files in data/. Where two fit a text equally, the earlier one is taken. */
const CODES = ['en', 'de', 'es', 'pt', 'fr', 'it'];

const loaded = new Map<string, Lexicon>();

function lexiconOf(code: string): Lexicon {
	// eslint-disable-next-line @typescript-eslint/no-require-imports -- on first use, in a check that cannot wait
	const load = () => new Lexicon(require(`./data/${code}.json`) as LanguageFile);
	return loaded.get(code) ?? loaded.set(code, asStep(load)).get(code)!;
}

export function lexicons(): Lexicon[] {
	return CODES.map(lexiconOf);
}

export function isInAnyLanguage(phrase: string, name: WordClass): boolean {
	return CODES.some((code) => lexiconOf(code).senseOf(phrase)?.classes.includes(name));
}

/** What a word of a tool's name or result means, in the first language that knows it. */
export function senseInAnyLanguage(word: string): Sense | undefined {
	for (const code of CODES) {
		const sense = lexiconOf(code).senseOf(word);
		if (sense) return sense;
	}
	return undefined;
}

/** The senses of those of the words that some language knows. */
export function sensesOf(words: string[]): Sense[] {
	return words.flatMap((word) => senseInAnyLanguage(word) ?? []);
}
