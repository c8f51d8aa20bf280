import type { IExecuteFunctions, INode, INodeExecutionData } from 'n8n-workflow';
import { digest } from '../../../src/base/digest';
import type { Finding } from '../../../src/base/finding';
import type { JsonObject } from '../../../src/base/json/value';
import { messageOf, quote } from '../../../src/base/text';
import { profileOf, type NodeProfile } from '../../../src/catalogue';
import { readCall } from '../../../src/core/proposal';
import type { Reading } from '../../../src/core/proposal/types';
import { NO_INTERVAL, steadinessOf } from '../../../src/workflows/expression';
import { evaluatorFor } from './evaluator';
import { fingerprinter } from './fingerprint';
import { messageIn } from './message';
import { reasons } from './reasons';
import { resolverFor, type Evaluate } from './resolve';
import { maskerFor, withoutTypedSecrets } from './typed-secrets';

/** What one node will do with one item. */
export interface NextCall {
	/** Unreadable where that cannot be told. */
	reading: Reading;
	/** Why the node would do something else than the call says. */
	refusal?: Finding;
	/** Equal for two calls that differ only in what changes by itself, such as the clock. */
	fingerprint(): string;
}

export type NextCallReader = (itemIndex: number) => NextCall;

interface Setting {
	profile: NodeProfile;
	items: INodeExecutionData[];
	/** Some expression may change what it reads. */
	onCopies: boolean;
	maxBytes: number;
}

/** HTTP Request gives these a value only while it runs. */
const KNOWN_LATER = /\$(?:response|request|pageCount|credentials)\b/;

export const profileOfNode = (node: INode) =>
	profileOf({ ...node, parameters: node.parameters as JsonObject });

/** Prepares to resolve one node's parameters for each item. */
export function nextCallReader(
	context: IExecuteFunctions,
	node: INode,
	{ profile, items, onCopies, maxBytes }: Setting,
): NextCallReader {
	const real = resolverFor(context, node);
	const parameters = withoutTypedSecrets(node.parameters as JsonObject);
	const shown = resolverFor(context, { ...node, parameters } as INode);
	const maskers = new Map(
		real.expressions.map(({ expression }) => [expression, maskerFor(expression)]),
	);
	const hasSecrets =
		digest(parameters) !== digest(node.parameters) || [...maskers.values()].some(Boolean);
	const takesItem = profile.mapsInput || profile.kind === 'subWorkflow' || profile.kind === 'code';
	const evaluateFor = evaluatorFor(context, node, items, onCopies);
	const fingerprintOf = fingerprinter(node.name, [...maskers.keys()]);

	const read = (parts: JsonObject, index: number) => {
		const args = takesItem ? { ...parts, inputItem: items[index].json } : parts;
		return readCall({ name: node.name, args }, maxBytes);
	};

	return (index) => {
		const values = new Map<string, unknown>();
		let refusal: Finding | undefined;
		const evaluate: Evaluate = (expression) => {
			if (values.has(expression)) return values.get(expression);
			try {
				values.set(
					expression,
					resolvedValue(expression, (code) => evaluateFor(code, index)),
				);
			} catch (error) {
				refusal ??= unresolved(node, expression, messageOf(error));
				values.set(expression, null);
			}
			return values.get(expression);
		};

		let reading = read(
			real.resolve(evaluate, (path) => (refusal ??= rewritten(node, path))),
			index,
		);
		if (reading.kind === 'call') {
			const action = profile.actionOf(reading.proposal.call.args, items[index].json as JsonObject);
			if (hasSecrets) {
				const masked: Evaluate = (code) => maskers.get(code)?.(evaluate(code)) ?? evaluate(code);
				reading = read(shown.resolve(masked), index);
			}
			if (reading.kind === 'call') {
				if (action.node) action.node.parameters = reading.proposal.call.args;
				reading.proposal.action = action;
				reading.proposal.message = messageIn(action, real);
			}
		}
		const fingerprint = () => fingerprintOf(evaluate, takesItem && items[index].json);
		return { reading, refusal, fingerprint };
	};
}

export function resolvedValue(expression: string, evaluate: Evaluate): unknown {
	if (expression.includes('$evaluateExpression')) {
		throw new Error("It would run an item's text as code. Read the value directly.");
	}
	const isKnownLater =
		KNOWN_LATER.test(expression) &&
		steadinessOf(expression, NO_INTERVAL).reads.some((code) => code.search(KNOWN_LATER) === 0);
	return isKnownLater ? expression : evaluate(expression);
}

function unresolved(node: INode, expression: string, cause: string): Finding {
	const message = `${quote(expression.slice(1))} in ${quote(node.name)} cannot be resolved: ${cause}`;
	return reasons.finding('action.unresolved', message);
}

export function rewritten(node: INode, path: string): Finding {
	const message = `${quote(node.name)} would change a value that holds $', $&, $$ or {{ }} while it fills the query in. Pass values as a list under Query Parameters.`;
	return reasons.finding('action.rewritten', message, { path });
}
