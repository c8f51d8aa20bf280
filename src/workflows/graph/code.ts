import { parse, type AnyNode, type ObjectExpression } from 'acorn';
import type { WorkflowNode } from '../export';
import { allNodes, chainOf, literalOf, partsOf } from '../expression/syntax';
import { parameterText } from '../values';
import { readsInCode, type Read } from './reads';

/** A script that writes out every item that it returns, as `{ json: { … } }`. */
interface Script {
	text: string;
	items: ObjectExpression[];
	/** The variables that get a value once, and are never changed. */
	constants: Map<string, AnyNode>;
}

const MAX_LENGTH = 100_000;
const MAX_VARIABLES_IN_A_ROW = 8;
const scripts = new WeakMap<WorkflowNode, Script | undefined>();

/** What a Code node reads to make one field. Undefined unless its syntax leaves no doubt. */
export function scriptReads(node: WorkflowNode, field: string): Read[] | undefined {
	if (!scripts.has(node)) scripts.set(node, readScript(parameterText(node.parameters.jsCode)));
	const script = scripts.get(node);
	return all(
		script?.items.map(({ properties }) => {
			// A later spread or computed key could set the field again.
			const last = properties.findLast((one) => [field, undefined].includes(keyOf(one)));
			return last && keyOf(last) === field && last.type === 'Property'
				? valueReads(script, last.value, MAX_VARIABLES_IN_A_ROW)
				: undefined;
		}),
	);
}

function readScript(text: string): Script | undefined {
	const nodes = text.length > MAX_LENGTH ? [] : nodesOf(text);
	const declared = new Map<string, AnyNode | undefined>();
	const items: AnyNode[] = [];
	for (const node of nodes) {
		if (node.type === 'Property' && keyOf(node) === 'json') items.push(node.value);
		if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier')
			declared.set(node.id.name, declared.has(node.id.name) ? undefined : (node.init ?? undefined));
	}
	const changed = nodes.flatMap((node) => {
		if (node.type === 'AssignmentExpression') return allNodes(node.left);
		return 'params' in node ? node.params.flatMap(allNodes) : [];
	});
	for (const node of changed) if (node.type === 'Identifier') declared.set(node.name, undefined);

	/** A list that starts empty is filled with the items that are written out. */
	const isWrittenOut = (value: AnyNode | null | undefined): boolean => {
		const list = value?.type === 'Identifier' ? declared.get(value.name) : value;
		if (list?.type === 'ArrayExpression' && list.elements.length === 0) return true;
		return !!list && allNodes(list).some((part) => items.includes(part));
	};
	const isPlain =
		returnsOf(nodes[0]).every(isWrittenOut) &&
		!changed.some((node) => chainOf(node)?.steps.includes('json'));
	if (items.length === 0 || !isPlain || !items.every((item) => item.type === 'ObjectExpression'))
		return undefined;
	const constants = [...declared].filter(
		(entry): entry is [string, AnyNode] => entry[1] !== undefined,
	);
	return { text, items, constants: new Map(constants) };
}

function nodesOf(text: string): AnyNode[] {
	try {
		return allNodes(
			parse(text, {
				ecmaVersion: 'latest',
				allowReturnOutsideFunction: true,
				allowAwaitOutsideFunction: true,
			}),
		);
	} catch {
		return [];
	}
}

/** What the script itself returns, and not a function in it. */
function returnsOf(node: AnyNode | undefined): Array<AnyNode | null | undefined> {
	if (!node || 'params' in node) return [];
	return node.type === 'ReturnStatement' ? [node.argument] : partsOf(node).flatMap(returnsOf);
}

function keyOf(property: AnyNode): string | undefined {
	if (property.type !== 'Property' || property.computed) return undefined;
	return property.key.type === 'Identifier' ? property.key.name : literalOf(property.key);
}

function valueReads(script: Script, value: AnyNode, depth: number): Read[] | undefined {
	const chain = chainOf(value);
	if (!chain) {
		const isMethod = value.type === 'CallExpression' && value.callee.type === 'MemberExpression';
		const parts = isMethod ? [...partsOf(value.callee), ...value.arguments] : partsOf(value);
		return all(parts.map((part) => valueReads(script, part, depth)));
	}
	if (chain.root.startsWith('$')) {
		const reads = readsInCode(script.text.slice(value.start, value.end));
		return reads.length > 0 ? reads : undefined;
	}
	const given = script.constants.get(chain.root);
	// An object or a list can be filled later.
	if (!given || depth === 0 || /^(?:Object|Array|New)Expression$/.test(given.type))
		return undefined;
	const reads = valueReads(script, given, depth - 1);
	if (!chainOf(given)) return reads;
	const keys = chain.steps.filter((step) => typeof step === 'string' && step !== 'json');
	return reads?.map((read) => ({ ...read, path: [read.path, ...keys].filter(Boolean).join('.') }));
}

function all(lists: Array<Read[] | undefined> | undefined): Read[] | undefined {
	return lists?.every((list) => list !== undefined) ? lists.flat() : undefined;
}
