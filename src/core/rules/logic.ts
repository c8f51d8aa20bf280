import { Unevaluable } from './facts';
import { kindOf, type RuleOperation } from './operators';

/**
 * `||` or `&&` of two operands. As in CEL, one that decides the result overrules an error in the
 * other, whichever comes first.
 */
export function logical(operator: '||' | '&&', left: RuleOperation, right: RuleOperation) {
	const decisive = operator === '||';
	const operation: RuleOperation = (facts) => {
		try {
			if (toTruth(left(facts), operator) === decisive) return decisive;
		} catch (error) {
			if (toTruth(right(facts), operator) === decisive) return decisive;
			throw error;
		}
		return toTruth(right(facts), operator);
	};
	return operation;
}

export function toTruth(value: unknown, operator: string): boolean {
	if (typeof value === 'boolean') return value;
	throw new Unevaluable(`${operator} needs true or false, but gets ${kindOf(value)}`);
}
