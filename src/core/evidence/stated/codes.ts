import { isMeasure, looksLikeIdentifier } from '../identifiers';
import { isInAnyLanguage } from '../language';
import { piecesOf } from '../language/tokens';

/** Links and addresses have their own checks, and people space phone numbers as they like. */
const NO_CODES = /https?:\/\/\S+|[^\s@]{1,64}@\S+|\+\d[\d ()./-]{5,20}/g;
const COLOUR = /^#(?=(?:\d*[a-f]){2})[\da-f]{6}$/i;
const REACH = 3;

/**
 * The identifiers in a text. A short mix of letters and digits, such as "MP3" or "GPT-4o", is a
 * word unless a label such as "reference" announces it.
 */
export function codesIn(text: string): string[] {
	const pieces = piecesOf(text.replace(NO_CODES, ' ')).flatMap((piece) =>
		isMeasure(piece) ? piece : piece.split(/[/+]/),
	);
	return pieces.filter((piece, at) => {
		if (!/\d/.test(piece) || isMeasure(piece) || COLOUR.test(piece)) return false;
		const before = pieces.slice(Math.max(0, at - REACH), at).map((word) => word.toLowerCase());
		if (isExample(before)) return false;
		if (/^#\d{3,}$|^\d{6,}$/.test(piece)) return !piece.endsWith('000');
		if (!looksLikeIdentifier(piece) && !/^\d{4,}$/.test(piece)) return false;
		const isBuiltLikeOne =
			/\D/.test(piece) && /\d{4}|^#|^[A-Z]{1,5}-\d\d|^[\dA-Z]{6,}$/.test(piece);
		return isBuiltLikeOne || isLabelled(before);
	});
}

/** "number 5512", "reference is K7Q2", "Bestellnummer: 5512" */
function isLabelled(before: string[]): boolean {
	const label = before.findLast((word) => word !== ':' && !isInAnyLanguage(word, 'be'));
	return label !== undefined && (isInAnyLanguage(label, 'label') || label.endsWith('nummer'));
}

/** "(e.g., #W0000000)" shows a form, and names no record. */
function isExample(before: string[]): boolean {
	const words = before.filter((word) => /\p{L}/u.test(word));
	return [1, 2].some((count) => isInAnyLanguage(words.slice(-count).join(' '), 'example'));
}
