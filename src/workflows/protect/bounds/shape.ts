import type { JsonObject } from '../../../base/json/value';
import { findSecrets } from '../../../base/secrets/find';
import { fill, slotsOf, type Choice, type Slot } from '../../graph/choices';

/** The pattern that an expression's value must fit, given the text before it. */
export type SlotPattern = (slot: Slot, before: string) => string;

/**
 * Text guards that keep a query or a command in the shape of its template, so that a value cannot
 * close its quotes and add a condition. Undefined for a tool that reworks what the model sends.
 */
export function shapeGuards(
	choice: Choice,
	isTool: boolean,
	patternOf: SlotPattern,
): JsonObject[] | undefined {
	const patterns = new Map<Slot, string>();
	fill(choice, (slot, before) => {
		patterns.set(slot, patternOf(slot, before));
		return 'x';
	});
	const chosen = slotsOf(choice).filter((slot) => slot.chosen);
	if (chosen.length === 0) return [];
	if (!isTool) {
		// A policy is no place for a secret, and the call would show it redacted.
		if (findSecrets(fill(choice, () => ' ')).length > 0) return undefined;
		const parts = choice.parts.map((part) =>
			typeof part === 'string' ? literal(part) : `(?:${patterns.get(part)})`,
		);
		return [{ kind: 'text', argument: choice.path, allow: [`(?s)\\s*${parts.join('')}\\s*`] }];
	}
	if (chosen.some((slot) => !slot.sole)) return undefined;
	return chosen
		.filter((slot) => slot.sole === 'text')
		.map((slot) => ({
			kind: 'text',
			argument: slot.arguments[0],
			allow: [`(?s)${patterns.get(slot)}`],
			optional: true,
		}));
}

/** The quote that is open at the end of the text, if any. `skipped` is what hides a quote. */
export function openQuote(text: string, skipped: RegExp): string | undefined {
	const token = new RegExp(`${skipped.source}|'[^']*'|"[^"]*"|\`[^\`]*\`|(['"\`])`, 'g');
	return [...text.matchAll(token)].find(([, unclosed]) => unclosed)?.[1];
}

function literal(text: string): string {
	return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s*');
}
