import known from './data/nodes.json';
import { liveWires, type Graph } from './graph';
import { readsIn, type Read } from './reads';
import { scriptsOf, gateOf } from './roles';
import { listOf, objectOf, stringsIn, parameterText, type WorkflowNode } from './workflow';

/** The top-level fields of an item that hold a model's output, or something made from it. */
interface Taint {
	model: WorkflowNode;
	fields: ReadonlySet<string>;
}
type Taints = Map<WorkflowNode, Taint>;

/** Stands for every field but `gate`. */
const ANY = '*';
/** A set that grows past this becomes `ANY`, so each node is visited a bounded number of times. */
const MAX_FIELDS = 40;

/** The nodes that read a model's output, be it directly, by a node's name, or from a copy. */
export function rawReads(graph: Graph) {
	const incoming: Taints = new Map();
	const outgoing: Taints = new Map();
	const reading = new Map<WorkflowNode, { model: WorkflowNode; read: Read }>();
	const readersOf = readersByName(graph);
	const taintOf = (node: WorkflowNode, read: Read) => {
		const source = read.node === undefined ? node : graph.source(read);
		const taint = source && (read.node === undefined ? incoming : outgoing).get(source);
		return taint && covers(taint, read.path) ? taint : undefined;
	};

	// A Set's iterator also yields what is added on the way, again if it was deleted.
	const pending = new Set(graph.nodes.filter((node) => graph.isModel(node)));
	for (const node of pending) {
		pending.delete(node);
		for (const read of graph.reads(node)) {
			const taint = taintOf(node, read);
			if (taint && !reading.has(node)) reading.set(node, { model: taint.model, read });
		}
		const before = incoming.get(node);
		const model = graph.isModel(node) ? node : (reading.get(node) ?? before)?.model;
		if (!model) continue;
		const fields =
			model === node
				? known.modelFields
				: fieldsAfter(graph, node, [...(before?.fields ?? [])], (read) => !!taintOf(node, read));
		if (!grow(outgoing, node, model, fields)) continue;
		for (const { to } of liveWires(node)) if (grow(incoming, to, model, fields)) pending.add(to);
		for (const reader of readersOf.get(node) ?? []) pending.add(reader);
	}
	return reading;
}

function readersByName(graph: Graph): Map<WorkflowNode, Set<WorkflowNode>> {
	const readers = new Map<WorkflowNode, Set<WorkflowNode>>();
	for (const node of graph.nodes) {
		for (const read of graph.reads(node)) {
			const source = graph.source(read);
			if (source) readers.set(source, (readers.get(source) ?? new Set<WorkflowNode>()).add(node));
		}
	}
	return readers;
}

function covers({ fields }: Taint, path: string): boolean {
	const [field] = path.split('.');
	return field === '' || fields.has(field) || (fields.has(ANY) && field !== 'gate');
}

/** Adds fields to a node's taint, and says whether that changed it. */
function grow(taints: Taints, node: WorkflowNode, model: WorkflowNode, fields: string[]): boolean {
	const before = taints.get(node) ?? { model, fields: new Set<string>() };
	const added = fields.filter((field) => !covers(before, field));
	if (added.length === 0) return false;
	const all = new Set([...before.fields, ...added]);
	taints.set(node, { model: before.model, fields: all.size > MAX_FIELDS ? new Set([ANY]) : all });
	return true;
}

function fieldsAfter(
	graph: Graph,
	node: WorkflowNode,
	before: string[],
	isRaw: (read: Read) => boolean,
): string[] {
	const role = graph.role(node);
	if (role === 'router' || role === 'reply' || graph.callee(node)?.returnsInput) return before;
	if (gateOf(node)) return before.filter((field) => field !== 'gate');
	if (role !== 'transform') return [];
	const kept = keepsOtherFields(node) ? before : [];
	const rows = listOf(objectOf(node.parameters.assignments).assignments).map(objectOf);
	if (rows.length > 0) {
		const copies = rows.filter(({ value }) => readsIn(value).some(isRaw));
		return [...kept, ...copies.map(({ name }) => parameterText(name).split('.')[0])];
	}
	// Split Out and its like name a field as plain text.
	const namesField = stringsIn(node.parameters).some((text) => before.includes(text.split('.')[0]));
	return namesField || graph.reads(node).some(isRaw) ? [ANY] : kept;
}

/** Code is taken to build its items anew. */
export function keepsOtherFields(node: WorkflowNode): boolean {
	const { type, version, parameters } = node;
	if (type !== 'set') return scriptsOf(node).length === 0;
	if (version < 3) return parameters.keepOnlySet !== true;
	return version < 3.3 ? parameters.include !== 'none' : parameters.includeOtherFields === true;
}
