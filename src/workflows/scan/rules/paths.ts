import { quote } from '../../../base/text';
import { exposureOf } from '../../graph/exposure';
import { pathOf } from '../../graph/tracks';
import { wayTo } from '../../graph/ways';
import { describeEffect } from '../describe';
import type { ScanRule } from '../rule';

export const ungatedPath: ScanRule = {
	code: 'scan.ungated-path',
	meaning: "A model's output reaches a side effect without passing Enforce Tool Call.",
	fix: 'Put Enforce Tool Call directly before the side effect, or run agent-gates protect.',
	*find({ graph, scene }) {
		for (const node of graph.nodes) {
			const way = wayTo(scene, node);
			if (way?.is !== 'ungated') continue;
			const { severity, why } = exposureOf(scene, node);
			const message = `The output of ${quote(way.track.origin.name)} reaches ${describeEffect(graph, node)} without passing Enforce Tool Call. ${why}`;
			yield { node, severity, message, path: pathOf(way.track) };
		}
	},
};

export const rawOutput: ScanRule = {
	code: 'scan.raw-output',
	meaning: "A side effect reads the model's own output, which is not what the gate checked.",
	fix: 'Put Enforce Tool Call 2 directly before it. After version 1, read {{ $json.gate.call.args.NAME }}.',
	*find({ graph, scene }) {
		for (const node of graph.nodes) {
			const way = wayTo(scene, node);
			if (way?.is !== 'raw') continue;
			const { model, read } = way;
			const { severity, why } = exposureOf(scene, node);
			const message = `${quote(node.name)} reads ${read.path ? quote(read.path) : 'the whole item'}, which comes from ${quote(model.name)} and is not the checked call. ${why}`;
			yield { node, severity, message, path: [model.name, node.name] };
		}
	},
};
