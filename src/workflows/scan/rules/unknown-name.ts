import type { JsonObject } from '../../../base/json/value';
import { matchesName } from '../../../base/name-pattern';
import { nearest, quote } from '../../../base/text';
import { isAttached, type WorkflowNode } from '../../export';
import { modelArgumentsOf } from '../../graph/choices';
import type { Graph } from '../../graph/graph';
import { listOf, objectOf, parameterText, stringsIn } from '../../values';
import { checkedBy, gatesWithPolicy, type Checked } from '../checked';
import { guardsIn, keysOf } from '../cover';
import { outlinedEntries } from '../outline';
import type { Hit, ScanRule } from '../rule';

export const unknownName: ScanRule = {
	code: 'scan.unknown-name',
	meaning: 'A policy names a tool or an argument that does not exist, so that rule checks nothing.',
	fix: 'Correct the name, or remove the rule.',
	*find({ graph }) {
		for (const { gate, policy } of gatesWithPolicy(graph)) {
			const checked = checkedBy(graph, gate);
			if (checked.length === 0) continue;
			yield* unknownArguments(graph, gate, policy, checked);
			for (const entry of outlinedEntries(policy)) {
				const name = parameterText(entry.name);
				const matching = checked.filter((one) => matchesName(name, one.name));
				yield* unknownArguments(graph, gate, entry, matching);
				// Only a server can tell which tools it has.
				if (
					matching.length > 0 ||
					name.startsWith('=') ||
					checked.some(({ node }) => graph.profile(node).isToolkit)
				)
					continue;
				yield hit(
					gate,
					`the tool ${quote(name)}, which it does not check`,
					name,
					checked.map((one) => one.name),
				);
			}
		}
	},
};

function* unknownArguments(
	graph: Graph,
	gate: WorkflowNode,
	part: JsonObject,
	checked: Checked[],
): Iterable<Hit> {
	const lists = checked.map(({ node }) => namesIn(graph, node));
	if (checked.length === 0 || lists.some((list) => list.length === 0)) return;
	const known = [...new Set(lists.flat())];
	const paths = [
		...guardsIn([part]).flatMap((guard) => (isPrecaution(guard) ? [] : [guard.argument])),
		...listOf(part.limits).flatMap((limit) => [objectOf(limit).sum, objectOf(limit).by]),
		...listOf(objectOf(part.evidence).grounded),
	];
	const typed = stringsIn(paths).filter((path) => !path.startsWith('='));
	for (const name of new Set(typed.flatMap((path) => keysOf(path).slice(0, 1)))) {
		if (known.includes(name)) continue;
		const owners = checked.map((one) => quote(one.name)).join(' or ');
		yield hit(gate, `the argument ${quote(name)}, which ${owners} does not have`, name, known);
	}
}

/** The editor's preset for mail adds these, whether or not there are such arguments yet. */
function isPrecaution({ optional, argument }: JsonObject): boolean {
	return optional === true && (argument === 'cc' || argument === 'bcc');
}

/** None if the export does not show them all, as for a tool with a schema of its own. */
function namesIn(graph: Graph, node: WorkflowNode): string[] {
	if (isAttached(node)) return modelArgumentsOf(graph, node);
	const { parameters, mapsInput, kind } = graph.profile(node);
	const takesItem = mapsInput || kind === 'subWorkflow' || kind === 'code';
	return [...Object.keys(parameters), ...(takesItem ? ['inputItem'] : [])];
}

function hit(gate: WorkflowNode, what: string, typed: string, known: string[]): Hit {
	const likely = nearest(typed, known);
	const fix = likely
		? `Write ${quote(likely)}.`
		: `Write one of ${known.map((name) => quote(name)).join(', ')}, or remove the rule.`;
	return {
		node: gate,
		severity: 'medium',
		message: `The policy of ${quote(gate.name)} names ${what}.`,
		fix,
	};
}
