import { lexicons } from '.';
import type { Lexicon } from './lexicon';

/** Which language each sentence of a text is in. */
export interface LanguageGuess {
	bySentence: Lexicon[];
	/** Some of the text is in none of our languages. */
	hasForeignText: boolean;
}

/** In prose, a language file knows about two words in three. Of a related language, one in four. */
const MIN_SHARE_OF_TEXT = 0.34;
const MIN_SHARE_OF_SENTENCE = 0.2;
/** A shorter sentence may be a name or a heading. */
const TELLING_LENGTH = 5;
const WORD = /^\p{L}[\p{L}\p{M}-]*$/u;
/** These scripts put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}/gu;

/** Goes by the share of the words that each language's file knows. */
export function guessLanguages(
	sentences: Array<{ pieces: string[]; listed: boolean }>,
): LanguageGuess {
	const all = lexicons();
	const tallies = sentences.map(({ pieces, listed }) => {
		const words = pieces.filter((piece) => WORD.test(piece));
		const scores = all.map((lexicon) => scoreOf(words, lexicon));
		return { words, listed, scores };
	});
	const totals = all.map((_, at) => tallies.reduce((sum, { scores }) => sum + scores[at], 0));
	const main = totals.indexOf(Math.max(...totals));

	let [known, counted, hasForeignSentence] = [0, 0, false];
	// The entries of a list are mostly names. They count only where there is nothing else.
	const hasProse = tallies.some(({ listed, words }) => !listed && words.length > 0);
	const bySentence = tallies.map(({ words, listed, scores }) => {
		// One word more is no reason to leave the text's own language.
		const best = Math.max(...scores);
		const at = best > scores[main] + (scores[main] > 0 ? 1 : 0) ? scores.indexOf(best) : main;
		if (!listed || !hasProse) {
			const length = lengthOf(words, all[at]);
			known += scores[at];
			counted += length;
			hasForeignSentence ||=
				length >= TELLING_LENGTH && scores[at] < length * MIN_SHARE_OF_SENTENCE;
		}
		return all[at];
	});
	return { bySentence, hasForeignText: hasForeignSentence || known < counted * MIN_SHARE_OF_TEXT };
}

/** A word in lower case with another language's letters counts against. */
function scoreOf(words: string[], lexicon: Lexicon): number {
	let score = 0;
	for (const word of words) {
		const lower = word.toLowerCase();
		if (lexicon.senseOf(lower)) score++;
		else if (word === lower && lexicon.foreign.test(lower)) score--;
	}
	return score;
}

/** The number of words, without the unknown ones in capitals, which are names in any language. */
function lengthOf(words: string[], lexicon: Lexicon): number {
	const isName = (word: string, at: number) =>
		at > 0 && /^\p{Lu}/u.test(word) && !lexicon.senseOf(word.toLowerCase());
	return words.reduce(
		(sum, word, at) => sum + (word.match(UNSPACED)?.length ?? (isName(word, at) ? 0 : 1)),
		0,
	);
}
