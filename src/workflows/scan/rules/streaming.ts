import { quote } from '../../../base/text';
import { streamsReplies, streamsToCaller } from '../../../catalogue/traits';
import { gateOf } from '../../graph/gates';
import { follow } from '../../graph/tracks';
import type { ScanRule } from '../rule';

export const streaming: ScanRule = {
	code: 'scan.streaming',
	meaning: "An agent's reply is streamed, so the client has it before a gate after the agent does.",
	fix: "Choose another Response Mode in the trigger, or switch off the agent's Enable Streaming.",
	*find({ graph }) {
		const fromTrigger = follow(graph, (node) => !node.disabled && streamsToCaller(node));
		for (const agent of graph.enabled.filter(
			(node) => fromTrigger.has(node) && streamsReplies(node),
		)) {
			const after = follow(graph, (node) => node === agent);
			const gate = graph.gates.find((node) => after.has(node));
			if (!gate) continue;
			const message = `${quote(agent.name)} streams its reply, so ${quote(gate.name)} cannot keep it from the client.`;
			// Evidence Gate is there to stop a reply. The others still stop a side effect.
			const severity = gateOf(gate) === 'evidenceGate' ? 'medium' : 'low';
			yield { node: agent, severity, message, path: [agent.name, gate.name] };
		}
	},
};
