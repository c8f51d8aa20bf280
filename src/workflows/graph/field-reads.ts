import { isObject, type JsonValue } from '../../base/json/value';
import type { Flow } from '../../catalogue/flow';
import type { WorkflowNode } from '../export';
import { stringsIn } from '../values';
import { scriptReads } from './code';
import type { Graph } from './graph';
import { isWithin, loneRead, readsIn, touches, type Read } from './reads';

type Fields = Extract<Flow, { is: 'fields' }>;

/** How far back to look for the node that set a field. */
const MAX_STEPS = 12;
const FIELD_LIST = /^[\p{L}\w .,]{1,200}$/u;

/** What a node that sets fields reads to make the one at `path`. */
export function fieldReads({ fields, keepsOthers }: Fields, path: string) {
	const setting = fields.filter(({ name }) => name === undefined || touches({ path }, name));
	const reads = setting.flatMap(({ name, value }) => {
		const [, code] = (typeof value === 'string' && /^=\{\{([^{}]*)\}\}$/.exec(value)) || [];
		const original = code ? loneRead(code) : undefined;
		if (name === undefined || !original || !isWithin({ path }, name)) return readsIn(value);
		// A part of a copy is that part of the original.
		const inner = [original.path, path.slice(name.length + 1)].filter(Boolean).join('.');
		return [{ ...original, path: inner.split('.', MAX_STEPS).join('.') }];
	});
	const isReplaced = setting.some(({ name }) => name !== undefined && isWithin({ path }, name));
	return { reads, keepsInput: keepsOthers && !isReplaced };
}

/** What a node such as Split Out or Markdown reads to make the field at `path`, besides that field. */
export function transformReads(
	graph: Graph,
	node: WorkflowNode,
	path: string,
	cautious: boolean,
): Read[] {
	const [field] = path.split('.');
	// Split Out and its like name a field as plain text.
	const named = stringsIn(node.parameters)
		.filter((text) => FIELD_LIST.test(text))
		.flatMap((text) => text.split(',').map((name) => name.trim()))
		.filter(Boolean);
	if (field === 'gate' || (!named.includes(field) && isSetBefore(graph, node, path))) return [];
	const expressions = graph.reads(node);
	if (cautious && expressions.length === 0) return [{ path: '' }];
	return [...expressions, ...named.map((name) => ({ path: name }))];
}

function isSetBefore(graph: Graph, start: WorkflowNode, path: string): boolean {
	let node = start;
	for (let step = 0; step < MAX_STEPS && node.inputs.length === 1; step++) {
		node = node.inputs[0].from;
		const flow = graph.flow(node);
		if (flow?.is === 'fields')
			return flow.fields.some(({ name }) => name && isWithin({ path }, name));
		if (graph.role(node) !== 'router') return false;
	}
	return false;
}

/** What a script reads to make the field at `path`. At worst, that is its whole input. */
export function codeReads(
	graph: Graph,
	node: WorkflowNode,
	path: string,
	cautious: boolean,
): Read[] {
	const named = graph.reads(node);
	if (!cautious || named.some((read) => isWithin(read, 'gate'))) return named;
	return scriptReads(node, path.split('.')[0]) ?? [...named, { path: '' }];
}

/** A service that stores values often answers with them, under the names that they were given. */
export function echoedReads(node: WorkflowNode, path: string): Read[] {
	if (path === '') return readsIn(node.parameters);
	const keys = new Set(path.toLowerCase().split('.'));
	const isKey = (name: JsonValue) => typeof name === 'string' && keys.has(name.toLowerCase());
	const under = (value: JsonValue): Read[] => {
		if (Array.isArray(value)) return value.flatMap(under);
		if (!isObject(value)) return [];
		// A row such as `{ name: 'email', value: … }` gives its name as a value.
		if (Object.values(value).some(isKey) && Object.keys(value).some((key) => /value$/i.test(key)))
			return readsIn(
				Object.entries(value).flatMap(([key, one]) => (/value$/i.test(key) ? [one] : [])),
			);
		return Object.entries(value).flatMap(([key, inner]) =>
			isKey(key) ? readsIn(inner) : under(inner),
		);
	};
	return under(node.parameters);
}

/** The fixed text that a read gets, if a node that sets fields wrote it out. */
export function constantOf(graph: Graph, reader: WorkflowNode, code: string): string | undefined {
	const read = loneRead(code);
	if (!read) return undefined;
	const parent = reader.inputs.length === 1 ? reader.inputs[0].from : undefined;
	const source = read.node === undefined ? parent : graph.source(read);
	const flow = source && graph.flow(source);
	const field = flow?.is === 'fields' && flow.fields.findLast(({ name }) => name === read.path);
	const value = field && field.value;
	return typeof value === 'string' && !value.includes('{{') ? value.replace(/^=/, '') : undefined;
}
