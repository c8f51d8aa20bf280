import type { IExecuteFunctions, INode, INodeExecutionData } from 'n8n-workflow';
import { digest } from '../../../src/base/digest';
import type { Finding } from '../../../src/base/finding';
import type { JsonObject } from '../../../src/base/json/value';
import { messageOf } from '../../../src/base/text';
import type { NodeProfile } from '../../../src/catalogue';
import { readCall } from '../../../src/core/proposal';
import type { Reading } from '../../../src/core/proposal/types';
import { evaluatorFor } from './evaluator';
import { fingerprinter } from './fingerprint';
import { messageIn } from './message';
import { resolvedValue, rewritten, unresolved } from './resolvable';
import { evaluatingOnce, resolverFor, type Evaluate } from './resolve';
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
		let refusal: Finding | undefined;
		const evaluate = evaluatingOnce((expression) => {
			try {
				return resolvedValue(expression, (code) => evaluateFor(code, index));
			} catch (error) {
				refusal ??= unresolved(node, expression, messageOf(error));
				return null;
			}
		});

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
