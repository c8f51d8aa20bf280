import { CUES, type WordClass } from './file';
import type { Lexicon, Sense } from './lexicon';

/** A word, a phrase or a mark of a sentence, with what it can mean. */
export interface WordToken extends Sense {
	/** As it was written. */
	text: string;
}

/** An apostrophe separates: "I've" is "I" and "ve", and "j'ai" is "j" and "ai". */
const PIECE =
	/[$€£#]?[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|[-.@+/](?=[\p{L}\p{N}])|[:,](?=\d))*|[,;:|—–¿()]|(?<=\s)-(?=\s)/gu;
const UNKNOWN: Sense = { classes: [], forms: {} };

export function piecesOf(text: string): string[] {
	return text.normalize().replaceAll('\u2011', '-').match(PIECE) ?? [];
}

export function is(token: WordToken | undefined, ...classes: WordClass[]): boolean {
	return token?.classes.some((name) => classes.includes(name)) ?? false;
}

export function anyIs(tokens: WordToken[], ...classes: WordClass[]): boolean {
	return tokens.some((token) => is(token, ...classes));
}

/** Reads the longest phrase at each place. A token also carries the cues that start at it. */
export function tokensOf(pieces: string[], lexicon: Lexicon): WordToken[] {
	const words = pieces.map((piece) => piece.toLowerCase());
	const tokens: WordToken[] = [];
	for (let at = 0; at < words.length; ) {
		const cues: WordClass[] = [];
		let [sense, end] = [undefined as Sense | undefined, at + 1];
		for (let phrase = words[at], next = at + 1; ; phrase += ` ${words[next++]}`) {
			const found = lexicon.senseOf(phrase);
			if (found?.binds) [sense, end] = [found, next];
			if (found) cues.push(...CUES.filter((cue) => found.classes.includes(cue)));
			if (next === words.length || !lexicon.startsPhrase(phrase)) break;
		}
		sense ??= lexicon.senseOfParts(words[at]) ?? UNKNOWN;
		const classes = cues.length > 0 ? [...sense.classes, ...cues] : sense.classes;
		const { forms, noun, thing, isPlural, binds } = sense;
		const text = end === at + 1 ? pieces[at] : pieces.slice(at, end).join(' ');
		// Tokens of one shape are several times faster to read than copies of their senses.
		tokens.push({ text, classes, forms, noun, thing, isPlural, binds });
		at = end;
	}
	return tokens;
}
