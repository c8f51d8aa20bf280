import { guessLanguages } from '../evidence/language/detect';
import { piecesOf } from '../evidence/language/tokens';
import { Language, type Cue, type WordList } from './language';
import { memoize } from './words';

/** The files in data/. English comes first, and wins a tie. */
const CODES = 'en de es fr it ja ko nl pt ru zh ar he hi id pl sv th tr uk vi'.split(' ');

/** So few words do not show their language. */
export const SHORT = 3;

let languages: Language[] | undefined;

export interface Guess {
	/** The nearest language. Its phrases mean something where they are found. */
	language: Language;
	/** Only then does it mean something that a phrase is not found. */
	certain: boolean;
}

function allLanguages(): Language[] {
	// eslint-disable-next-line @typescript-eslint/no-require-imports -- on first use, in a check that cannot wait
	const load = (code: string) => require(`./data/${code}.json`) as WordList;
	return (languages ??= CODES.map((code) => new Language(load(code))));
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

/** Goes by the share of `words`, those of the folded `text`, that each language's lists hold. */
export function guessLanguage(text: string, words: readonly string[]): Guess {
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
	if (best.language.isCertain(best.hits / words.length)) {
		return { language: best.language, certain: true };
	}
	const second = secondOpinion(text);
	const isAsNear = second !== undefined && counts.get(second) === best.hits;
	return { language: isAsNear ? second : best.language, certain: isAsNear };
}

/** A terse text has few grammar words. Evidence Gate knows the verbs and nouns of six languages. */
function secondOpinion(text: string): Language | undefined {
	const { bySentence, hasForeignText } = guessLanguages([
		{ pieces: piecesOf(text), listed: false },
	]);
	if (hasForeignText) return undefined;
	return allLanguages().find(({ name }) => name === bySentence[0].file.name);
}
