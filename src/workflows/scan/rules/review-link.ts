import { quote } from '../../../base/text';
import { linkTracks, namesLink } from '../../graph/links';
import { pathOf } from '../../graph/tracks';
import type { ScanRule } from '../rule';

export const reviewLink: ScanRule = {
	code: 'scan.review-link',
	meaning: 'A review link can reach a model, which could then approve its own call.',
	fix: 'Send Review only to people and to Approval Checkpoint. Give the agent gate.feedback alone.',
	*find({ graph }) {
		const tracks = linkTracks(graph);
		for (const node of graph.nodes) {
			const model = [node, ...node.parents].find((one) => graph.role(one) === 'model');
			if (!model) continue;
			const track = tracks.get(node);
			if (track) {
				const message = `An item with the review link goes from ${quote(track.origin.name)} to the model ${quote(node.name)}.`;
				yield { node, severity: 'high', message, path: pathOf(track) };
			} else if (namesLink(graph, node) || graph.callee(node)?.returnsReviewLink) {
				const message = `${quote(node.name)} gives the review link to a model.`;
				yield { node, severity: 'high', message, path: [...new Set([node.name, model.name])] };
			}
		}
	},
};
