// RE2's `\b` knows only ASCII letters, and RE2 has no lookaround to build a better one from. So each
// character of the text is put between two ASCII stand-ins, which `\b` sees in its place, and each
// part of the pattern that takes a character takes those two as well.

const LETTER = String.raw`\pL\pM\pN_`;
const IS_LETTER = /[\p{L}\p{M}\p{N}_]/u;
/** These scripts put no space after a word, so one can start or end at any of their letters. */
const IS_UNSPACED =
	/(?=[\p{L}\p{M}])[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;

const TAKES_NOTHING = String.raw`\\[bBAz]|\(\?(?:P?<\w+>|[a-zA-Z-]*[:)])|\{\d+(?:,\d*)?\}|[()|^$*+?]`;
const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|[pP].|x..|[0-7]{1,3}|.)`;
const SET = String.raw`\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]`;
const PART = new RegExp(`(${TAKES_NOTHING})|${ESCAPE}|${SET}|.`, 'gsu');
const QUOTED = /\\Q(.*?)(?:\\E|$)|\\./gs;

export function hasBoundary(pattern: string): boolean {
	return pattern.match(/\\./gs)?.some((escape) => /b/i.test(escape)) ?? false;
}

/** Rewrites a valid pattern so that it searches a text from `padText`. */
export function padPattern(pattern: string): string {
	const padded = pattern
		.replace(
			QUOTED,
			(escape, quoted?: string) => quoted?.replace(/[!-/:-@[-`{-~]/g, '\\$&') ?? escape,
		)
		.replace(
			PART,
			(part, takesNothing?: string) => takesNothing ?? `(?:(?s:.)${widened(part)}(?s:.))`,
		);
	return String.raw`\A(?s:...)*?(?:${padded})`;
}

/** `\w` has to agree with `\b` on what a letter is. */
function widened(part: string): string {
	if (part === '\\w') return `[${LETTER}]`;
	if (part === '\\W') return `[^${LETTER}]`;
	return part.replace(/\\./gs, (escape) => (escape === '\\w' ? LETTER : escape));
}

export function padText(text: string): string {
	const characters = [...text];
	let last = ' ';
	return characters
		.map((character, index) => {
			if (!IS_UNSPACED.test(character)) {
				last = standIn(character);
				return last + character + last;
			}
			const first = last === 'a' ? ' ' : 'a';
			last = standIn(characters[index + 1] ?? '') === 'a' ? ' ' : 'a';
			return first + character + last;
		})
		.join('');
}

function standIn(character: string): string {
	return IS_LETTER.test(character) ? 'a' : character === '\n' ? '\n' : ' ';
}
