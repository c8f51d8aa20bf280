import type { FoundClaims } from '../claims/claim';
import { findClaims } from '../claims/find';
import phrases from '../data/en/results.json';
import type { RunEffect } from '../tools';
import { anyOf, phrasePattern, straighten } from '../words';

/** Longer text is a document, which may well mention an error. */
const SHORT = 160;
/** From a tool that may be a search, a sentence of more words may be a passage that it found. */
const TERSE = 5;

const OPENINGS = [
	String.raw`${anyOf(phrases.errorOpenings)}(?!\p{L})`,
	String.raw`\[?${anyOf(phrases.errorLabels)}(?: ?[:：!\](\[]|\.?$|\. |\n| [-–—] | #?\d{3})`,
	String.raw`error (?:${anyOf(phrases.afterError)}\b|(?!${anyOf(phrases.errorTopics)})\w+ing\b)`,
	// "TypeError: …", "java.io.IOException: …", "Validation error: …"
	String.raw`[\w.]+ ?(?:error|exception)(?::| \[|$)`,
	String.raw`(?:http(?:/[\d.]+)?|status(?: code)?):? [45]\d\d\b`,
	String.raw`[45]\d\d - ["{]`,
	// "EXECUTION_DENIED: …"
	String.raw`[a-z]+(?:_[a-z]+)*_(?:denied|failed|error|rejected|refused|timeout)(?::|$)`,
];
const ERROR_OPENING = new RegExp(`^(?:⚠️? ?)?(?:${OPENINGS.join('|')})`, 'iu');
const SHORT_ERROR = phrasePattern(phrases.shortErrors);
const NONE_FOUND =
	/^(?:sorry, )?(?:no|0) [^.]*\b(?:found|returned|matched)\b|^(?:invalid|unknown) /i;
const SHORT_REFUSAL = phrasePattern(phrases.shortRefusals);
const NO_FAULT =
	/\b(?:0|no|zero|without) (?:failed|errors?|invalid|content|output|changes|issues)|\b(?:failed|error): ?0\b|"[^"]*"/gi;

/**
 * Whether text that a tool returned reports a failure. "Payment failed" is a failure when a write
 * says it, and an answer when a lookup does.
 */
export function isErrorText(text: string, effect: RunEffect): boolean {
	const trimmed = text.trim();
	const start = straighten(trimmed.slice(0, SHORT));
	if (ERROR_OPENING.test(start)) return true;
	if (trimmed.length > SHORT || start.includes('\n')) return false;
	if (SHORT_ERROR.test(start) || NONE_FOUND.test(start)) return true;
	if (effect === 'read' || (effect === 'unknown' && start.split(' ').length > TERSE)) return false;
	const plain = start.replace(NO_FAULT, '');
	return !/\bsuccess/i.test(start) && (SHORT_REFUSAL.test(plain) || saysNo(plain));
}

/** In any of our languages: "This tool is not loaded". */
function saysNo(text: string): boolean {
	const found = findClaims([text]);
	return (found.admitsFailure || found.denies === true) && reportsNoWork(found);
}

/** Whether an answer in prose starts by telling of a failure, and of nothing that worked. */
export function admitsFailure(text: string): boolean {
	const found = findClaims([straighten(text.slice(0, 2 * SHORT))]);
	return found.admitsFailure && reportsNoWork(found);
}

function reportsNoWork({ claims }: FoundClaims): boolean {
	return claims.every(
		({ deed, voice }) => voice === 'hint' || ['reject', 'look', 'other'].includes(deed),
	);
}
