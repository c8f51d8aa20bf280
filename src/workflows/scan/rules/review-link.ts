import { quote } from '../../../base/text';
import { linkTrails, namesLink } from '../../graph/links';
import { pathOf } from '../../graph/trails';
import type { ScanRule } from '../rule';

export const reviewLink: ScanRule = {
	code: 'scan.review-link',
	meaning: 'A review link can reach a model, which could then approve its own call.',
	fix: 'Send Review only to people and to Approval Checkpoint. Give the agent gate.feedback alone.',
	*find({ graph }) {
		const trails = linkTrails(graph);
		for (const node of graph.nodes) {
			const model = [node, ...node.parents].find((one) => graph.role(one) === 'model');
			if (!model) continue;
			const trail = trails.get(node);
			if (trail) {
				const message = `An item with the review link goes from ${quote(trail.origin.name)} to the model ${quote(node.name)}.`;
				yield { node, severity: 'high', message, path: pathOf(trail) };
			} else if (namesLink(graph, node) || graph.callee(node)?.returnsReviewLink) {
				const message = `${quote(node.name)} gives the review link to a model.`;
				yield { node, severity: 'high', message, path: [...new Set([node.name, model.name])] };
			}
		}
	},
};
