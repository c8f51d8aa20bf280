import type { INode } from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { quote } from '../../../src/base/text';
import { NO_INTERVAL, steadinessOf } from '../../../src/workflows/expression';
import { reasons } from './reasons';
import type { Evaluate } from './resolve';

/** HTTP Request gives these a value only while it runs. */
const KNOWN_LATER = /\$(?:response|request|pageCount|credentials)\b/;

/** An expression's value, or its text if only the running node can know that. Throws if it has none. */
export function resolvedValue(expression: string, evaluate: Evaluate): unknown {
	if (expression.includes('$evaluateExpression')) {
		throw new Error("It would run an item's text as code. Read the value directly.");
	}
	const isKnownLater =
		KNOWN_LATER.test(expression) &&
		steadinessOf(expression, NO_INTERVAL).reads.some((code) => code.search(KNOWN_LATER) === 0);
	return isKnownLater ? expression : evaluate(expression);
}

export function unresolved(node: INode, expression: string, cause: string): Finding {
	const message = `${quote(expression.slice(1))} in ${quote(node.name)} cannot be resolved: ${cause}`;
	return reasons.finding('action.unresolved', message);
}

export function rewritten(node: INode, path: string): Finding {
	const message = `${quote(node.name)} would change a value that holds $', $&, $$ or {{ }} while it fills the query in. Pass values as a list under Query Parameters.`;
	return reasons.finding('action.rewritten', message, { path });
}
