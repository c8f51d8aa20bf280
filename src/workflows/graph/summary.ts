import { exposureOf, SEVERITIES, type Exposure } from './exposure';
import { liveWires } from './gates';
import type { GraphSummary } from './graph';
import { handsOnLink, linkTracks } from './links';
import type { WorkflowScene } from './scene';
import { reachFrom, staysUnchecked, type Tracks } from './tracks';

/** What a sub-workflow means to its callers. `called` is the same one, as if a model wrote its input. */
export function summarizeWorkflow(
	{ graph, fromModel }: WorkflowScene,
	called: WorkflowScene,
): GraphSummary {
	const fromInput = reachFrom(graph, (node) => graph.flow(node)?.is === 'input');
	const effects = [...fromInput.unchecked.keys()]
		.filter((node) => called.needsGate(node))
		.map((node) => ({
			node,
			role: graph.role(node) === 'message' ? ('message' as const) : ('effect' as const),
			exposure: exposureOf(called, node),
		}));
	const [gravest] = effects.toSorted((one, other) => weight(other.exposure) - weight(one.exposure));
	const role = effects.every((effect) => effect.role === 'message') ? 'message' : 'effect';

	const ends = graph.nodes.filter(
		(node) => node.inputs.length > 0 && !liveWires(node).some(({ output }) => output === 0),
	);
	const returns = (tracks: Tracks) =>
		ends.some((end) => tracks.has(end) && staysUnchecked(graph, end, 0));
	const withLink = linkTracks(graph);
	return {
		effect: gravest && { ...gravest, role },
		acts: graph.nodes.some((node) => graph.acts(node)),
		returnsInput: returns(fromInput.all),
		returnsModelOutput: returns(fromModel.all) || ends.some((end) => graph.isModel(end)),
		returnsReviewLink: ends.some((end) => withLink.has(end) && handsOnLink(graph, end)),
	};
}

function weight({ severity, steers }: Exposure): number {
	return SEVERITIES.indexOf(severity) + (steers ? 1 : 0);
}
