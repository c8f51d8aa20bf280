import type { RE2JS } from 're2js';
import { spend } from './work';

/** Counts the work of one RE2 match. At worst, each character meets every step of the pattern. */
export function spendOnMatch(pattern: RE2JS, text: string): void {
	spend(1 + text.length * 0.1, text.length * pattern.programSize() * 0.1);
}
