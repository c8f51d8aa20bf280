import { digest } from '../../../src/base/digest';
import { NO_INTERVAL, steadinessOf } from '../../../src/workflows/expression';
import type { Evaluate } from './resolve';

/** The widest, so that every node on the way finds the same expressions varying. */
const INTERVAL = { ...NO_INTERVAL, severalItems: true, addsGate: true };

/**
 * Prepares to digest what a node's expressions give. Where one changes by itself, as with the
 * clock, the data that it reads stands in for its value.
 */
export function fingerprinter(node: string, expressions: string[]) {
	const steady = expressions.flatMap((expression) => {
		const { varies, reads } = steadinessOf(expression, INTERVAL);
		return varies ? reads.map((code) => `={{ ${code} }}`) : expression;
	});
	// As JSON first, since a value may be a date.
	return (evaluate: Evaluate, mappedItem: unknown) =>
		digest([node, JSON.stringify([steady.map(evaluate), mappedItem])]);
}
