import type { JsonValue } from '../../base/json/value';
import { isAttached, type WorkflowNode } from '../export';
import { steadinessOf } from '../expression';
import type { Graph } from '../graph/graph';
import { bodyOf } from '../graph/loops';
import { stringsIn } from '../values';

/** When a gate can tell what a parameter will be. It blocks a guarded one at any other time. */
export type Foresight = 'always' | 'with one item' | 'never';

const OBSTACLES: Array<[RegExp, string]> = [
	[
		/\$prevNode\b|\$input\??\.(?:params|context)\b/,
		'asks which node came before it, and that would be the gate',
	],
	[/\$evaluateExpression\b/, 'uses $evaluateExpression, for which a gate blocks every item'],
];

/** Why a gate before this node would break it, as a clause. */
export function obstacleIn(node: WorkflowNode): string | undefined {
	const texts = stringsIn(node.parameters);
	return OBSTACLES.find(([pattern]) => texts.some((text) => pattern.test(text)))?.[1];
}

/** `guarded` holds the parameters that a guard would read. */
export function foresightOf(graph: Graph, node: WorkflowNode, guarded: JsonValue): Foresight {
	// Protect Tools hands a tool the very values that it checked.
	if (isAttached(node)) return 'always';
	const isInLoop = (name: string) => {
		const source = graph.workflow.nodes.get(name);
		return source !== undefined && graph.nodes.some((loop) => bodyOf(graph, loop).has(source));
	};
	const judge = (value: JsonValue, severalItems: boolean) => {
		const mayRunAgain = (name: string) => severalItems && isInLoop(name);
		const interval = { severalItems, addsGate: false, liesAhead: () => false, mayRunAgain };
		return stringsIn(value)
			.filter((text) => text.startsWith('='))
			.map((text) => steadinessOf(text, interval));
	};
	const alone = judge(guarded, false);
	const changesItems = judge(graph.profile(node).parameters, false).some(
		(steadiness) => steadiness.changesItems,
	);
	if (alone.some(({ drift, reads }) => drift || (changesItems && reads.length > 0))) return 'never';
	return judge(guarded, true).some(({ drift }) => drift) ? 'with one item' : 'always';
}
