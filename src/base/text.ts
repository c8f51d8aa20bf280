import { distance as editDistance } from 'fastest-levenshtein';
import { redactSecrets, redactStart } from './secrets/redact';

/** Shortens text to `length` characters without cutting a surrogate pair. */
export function clip(text: string, length: number): string {
	return text.length <= length
		? text
		: `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Shortens an agent's text for showing. It redacts first, as half a secret is not recognised. */
export function excerpt(text: string, length: number): string {
	return text.length <= length
		? redactStart(text, length)
		: `${redactStart(text, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A value as a message shows it: quoted, short, on one line and without its secrets. */
export function quote(value: unknown, length = 80): string {
	return typeof value === 'string'
		? JSON.stringify(excerpt(value, length))
		: clip(JSON.stringify(redactSecrets(value)) ?? 'nothing', length);
}

/** The last two are half-width marks, which become combining ones. */
const MANY_MARKS = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;

/**
 * `String.prototype.normalize` in linear time. It sorts each run of combining marks in quadratic
 * time, so a joiner breaks up runs longer than any language has, as in Unicode's stream-safe format.
 */
export function normalize(text: string, form: 'NFC' | 'NFD' | 'NFKC' | 'NFKD'): string {
	return text.replace(MANY_MARKS, '$&\u034f').normalize(form);
}

export function messageOf(error: unknown): string {
	// Errors from another realm, such as n8n's sandbox, fail `instanceof Error`.
	const { message } = Object(error) as { message?: unknown };
	return typeof message === 'string' && message !== '' ? message : String(error);
}

/** The known word that `typed` most likely stands for, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
	const word = typed.slice(0, 100).toLowerCase();
	let best: string | undefined;
	let bestDistance = Math.max(2, Math.floor(word.length / 3)) + 1;
	for (const candidate of known) {
		const distance = editDistance(word, candidate.toLowerCase());
		if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
	}
	return best;
}
