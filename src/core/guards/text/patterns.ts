import { RE2JS } from 're2js';
import { spendOnMatch } from '../../../base/linear-match';
import { messageOf, normalize, quote } from '../../../base/text';
import { hasBoundary, padPattern, padText } from './boundaries';

export type Matcher = (text: string) => boolean;

const ANY_TEXT = '(?s:.*)';
const OTHER_LETTER = /(?!\w)[\p{L}\p{M}\p{N}]/u;

/** Matches the whole text, unless the pattern anchors one end and so leaves the other open. */
export function compileAllow(pattern: string): Matcher {
	let compiled = compile(pattern);
	const anchorsStart = /^(?:\(\?[a-zA-Z]+\))?\^/.test(pattern);
	const anchorsEnd = /(?<!\\)\$\)*$|\\z$/.test(pattern);
	if (anchorsStart !== anchorsEnd) {
		compiled = compile(anchorsStart ? `(?:${pattern})${ANY_TEXT}` : `${ANY_TEXT}(?:${pattern})`);
	}
	return (text) => {
		spendOnMatch(compiled, text);
		if (compiled.testExact(text)) return true;
		return isDecomposed(text) && compiled.testExact(normalize(text, 'NFC'));
	};
}

/** Matches anywhere in the text. */
export function compileDeny(pattern: string): Matcher {
	const compiled = compile(pattern);
	const padded = hasBoundary(pattern) && compile(padPattern(pattern.normalize('NFC')));
	return (text) => {
		spendOnMatch(compiled, text);
		if (!padded || !OTHER_LETTER.test(text)) return compiled.test(text);
		const paddedText = padText(text);
		spendOnMatch(padded, paddedText);
		return padded.test(paddedText);
	};
}

/** Accents as marks of their own, as macOS writes them. */
function isDecomposed(text: string): boolean {
	return text === normalize(text, 'NFD');
}

function compile(pattern: string): RE2JS {
	try {
		return RE2JS.compile(pattern.normalize('NFC'));
	} catch (error) {
		const cause = messageOf(error).replace('error parsing regexp: ', '');
		throw new Error(
			`The pattern ${quote(pattern)} cannot be used: ${cause}. Write it in RE2 syntax, which has no lookaround or backreferences.`,
		);
	}
}
