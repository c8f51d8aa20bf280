import type { IExecuteFunctions, INode, INodeExecutionData } from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { quote } from '../../../src/base/text';
import type { NodeProfile } from '../../../src/catalogue';
import { steadinessOf, type Interval, type Steadiness } from '../../../src/workflows/expression';
import { nextCallReader, type NextCallReader } from './next-call';
import { profileOfNode } from './profile';
import { reasons } from './reasons';
import { resolverFor } from './resolve';
import { mayRunBefore, type WayAhead } from './wiring';

/** A node that the items will reach, prepared for all of them. */
export interface NextNode {
	node: INode;
	profile: NodeProfile;
	/** One for each parameter that could come out otherwise in the node, with its path. */
	unsteady: Finding[];
	callFor: NextCallReader;
}

type Judged = Steadiness & { path: string; expression: string; owner: INode };

/** Prepares each node on a way for the items that are about to take it. */
export async function nextNodes(
	context: IExecuteFunctions,
	way: WayAhead,
	items: INodeExecutionData[],
	maxBytes: number,
): Promise<NextNode[]> {
	const judged = way.nodes.map((node) => {
		const running = mayRunBefore(context, way, node);
		const interval: Interval = {
			severalItems: items.length > 1,
			addsGate: way.addsGate,
			liesAhead: (name) => way.passed.has(name),
			mayRunAgain: (name) => running.has(name),
		};
		const expressions = resolverFor(context, node).expressions.map(
			(one): Judged => ({ ...one, owner: node, ...steadinessOf(one.expression, interval) }),
		);
		return { node, expressions };
	});
	// n8n hands the same item to every branch.
	const changing = judged.flatMap(({ expressions }) => expressions).find((one) => one.changesItems);

	return await Promise.all(
		judged.map(async ({ node, expressions }) => {
			const profile = await profileOfNode(node);
			const setting = { profile, items, onCopies: changing !== undefined, maxBytes };
			const unsteady = expressions.flatMap((one) => {
				const cause = one.drift ? one : one.reads.length > 0 ? changing : undefined;
				return cause ? unsteadyFinding(one.path, cause) : [];
			});
			return { node, profile, unsteady, callFor: nextCallReader(context, node, setting) };
		}),
	);
}

function unsteadyFinding(path: string, { expression, owner, drift }: Judged): Finding {
	const message = `The node could get another value than the gate checked: ${quote(expression.slice(1), 160)} in ${quote(owner.name)} ${drift}.`;
	return reasons.finding('action.unsteady', message, { path });
}

/** Why a gate cannot stand before this node. */
export function indirection({ node, profile }: NextNode): Finding | undefined {
	const { kind, effect } = profile;
	const reshapes = kind === 'transform' || (kind === 'code' && effect === 'read');
	if (kind !== 'router' && !reshapes) return undefined;
	const name = quote(node.name);
	const message = `${name} only ${reshapes ? 'reshapes' : 'routes'} items, so the gate cannot see what will be done with them. Move the gate to a wire after ${name}, right before each node that acts.`;
	return reasons.finding('action.indirect', message);
}
