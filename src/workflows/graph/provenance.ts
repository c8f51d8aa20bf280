import { MODEL_FIELDS } from '../../catalogue/flow';
import type { WorkflowNode } from '../export';
import { isNextNodeGate, gateOf } from './gates';
import type { Graph } from './graph';
import { bodyOf } from './loops';
import { codeReads, echoedReads, fieldReads, transformReads } from './field-reads';
import { isWithin, touches, type Read } from './reads';

/** Where a value may come from. */
export interface Provenance {
	/** The model that wrote it, with no gate's check between. */
	model?: WorkflowNode;
	/** The argument of a call that a gate released, as a path below `gate.call.args`. */
	argument?: string;
}

/** A field of the items that leave a node by one output, or by any. */
interface Place {
	node: WorkflowNode;
	output?: number;
	path: string;
	/** The item may have fields that no model wrote, so a model's own fields count alone. */
	mixed: boolean;
}

interface Entry extends Provenance {
	/** The places that take their value from this one, until all of them are known. */
	takers: Entry[];
}

const ARGUMENTS = 'gate.call.args';

/**
 * Follows a value back from the expression that reads it. A `cautious` tracer names a model that
 * may have written the value. Otherwise it names one only where the workflow shows that it did.
 */
export class ProvenanceTracer {
	private readonly entries = new Map<WorkflowNode, Map<string, Entry>>();

	constructor(
		private readonly graph: Graph,
		private readonly cautious: boolean,
	) {}

	trace(reader: WorkflowNode, reads: Read[]): Provenance {
		const root: Entry = { takers: [] };
		const open: Array<[Entry, Place[]]> = [[root, this.placesOf(reader, reads, !this.cautious)]];
		const found: Entry[] = [];
		for (const [taker, places] of open) {
			for (const place of places) {
				const [entry, isNew] = this.entryOf(place);
				const before = isNew ? this.before(place) : [];
				if (Array.isArray(before)) open.push([entry, before]);
				else Object.assign(entry, before);
				entry.takers.push(taker);
				found.push(entry);
			}
		}
		// An entry changes twice at the most, so this ends, and is linear.
		const changed = [...new Set(found)];
		for (const entry of changed) {
			for (const taker of entry.model || entry.argument !== undefined ? entry.takers : []) {
				const { model = entry.model, argument = entry.argument } = taker;
				if (model !== taker.model || argument !== taker.argument) changed.push(taker);
				Object.assign(taker, { model, argument });
			}
		}
		for (const entry of found) entry.takers = [];
		return { model: root.model, argument: root.argument };
	}

	private entryOf({ node, output, path, mixed }: Place): [Entry, boolean] {
		const entries = this.entries.get(node) ?? new Map<string, Entry>();
		const key = `${output} ${mixed} ${path}`;
		const known = entries.get(key);
		const entry = known ?? { takers: [] };
		this.entries.set(node, entries.set(key, entry));
		return [entry, !known];
	}

	/** A sub-node reads the input of the node that it is attached to. */
	private placesOf(reader: WorkflowNode, reads: Read[], mixed: boolean): Place[] {
		const owners = new Set([reader]);
		for (const { parents } of owners) for (const parent of parents) owners.add(parent);
		return reads.flatMap((read): Place[] => {
			const { path } = read;
			if (read.node === undefined)
				return [...owners].flatMap(({ inputs }) =>
					inputs.map(({ from, output }) => ({ node: from, output, path, mixed })),
				);
			const node = this.graph.source(read);
			if (!node) return [];
			const flow = this.graph.flow(node);
			const isInside = [...owners].some((owner) => bodyOf(this.graph, node).has(owner));
			const output = flow?.is === 'loop' && isInside ? flow.each : undefined;
			return [{ node, output, path, mixed: !this.cautious }];
		});
	}

	/** Where a place takes its value from, or what it is if it starts there. */
	private before(place: Place): Place[] | Provenance {
		const { graph, cautious } = this;
		const { node, output, path, mixed } = place;
		const flow = graph.flow(node);
		const role = graph.role(node);
		const input = (isMixed = mixed) => this.placesOf(node, [{ path }], isMixed);
		const from = (reads: Read[]) => this.placesOf(node, reads, !cautious);

		if (
			flow?.is === 'classifier' ||
			(graph.isModel(node) && graph.isErrorOutput(node, output ?? 0))
		)
			return input();
		if (flow?.is === 'input') return graph.context.modelWrites?.(path) ? { model: node } : [];
		if (graph.isModel(node)) {
			const isAnswer = !mixed || MODEL_FIELDS.some((field) => touches({ path }, field));
			return isAnswer ? { model: node } : [];
		}
		if (gateOf(node) && !node.disabled && path.split('.')[0] === 'gate') {
			const isCall = role === 'enforceToolCall' && !isNextNodeGate(node);
			return isCall && isWithin({ path }, ARGUMENTS)
				? { argument: path.slice(ARGUMENTS.length + 1) }
				: [];
		}
		if (role === 'approvalCheckpoint') return this.heldFor(node, place);
		if (flow?.is === 'loop' && output === flow.each)
			return input().filter((source) => !bodyOf(graph, node).has(source.node));
		if (role === 'router' || role === 'reply' || gateOf(node))
			return input(mixed || node.inputs.some((wire) => wire.input > 0));
		if (graph.callee(node)?.returnsInput)
			return [...input(), ...(cautious ? from([{ path: '' }]) : [])];
		if (flow?.is === 'fields') {
			const { reads, keepsInput } = fieldReads(flow, path);
			return [...from(reads), ...(keepsInput ? input() : [])];
		}
		if (graph.profile(node).kind === 'code') return from(codeReads(graph, node, path, cautious));
		if (role === 'transform')
			return [...input(), ...from(transformReads(graph, node, path, cautious))];
		if (!cautious || !graph.acts(node)) return [];
		return [...from(echoedReads(node, path)), ...(graph.profile(node).mapsInput ? input() : [])];
	}

	/** A checkpoint puts out the items that a gate held, whatever the message between made of them. */
	private heldFor(checkpoint: WorkflowNode, place: Place): Place[] {
		const before = new Set(checkpoint.inputs.map(({ from }) => from));
		for (const node of before)
			if (!gateOf(node)) for (const { from } of node.inputs) before.add(from);
		return [...before].filter(gateOf).map((node) => ({ ...place, node, output: undefined }));
	}
}
