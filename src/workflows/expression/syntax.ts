import { parse, type AnyNode } from 'acorn';

/** The code between one pair of `{{ }}`. */
export interface Snippet {
	code: string;
	tree: AnyNode;
}

const BRACES = /\{\{([\s\S]*?)(?:\}\}|$)/g;
/** After an odd number of backslashes, n8n does not split at braces. */
const ESCAPED_BRACES = /(?<!\\)\\(?:\\\\)*(?:\{\{|\}\})/;

/** The snippets of an expression. Undefined if it cannot be read as n8n would read it. */
export function snippetsOf(expression: string): Snippet[] | undefined {
	if (ESCAPED_BRACES.test(expression)) return undefined;
	try {
		return [...expression.matchAll(BRACES)].map(([, written]) => {
			const code = written.trimStart().startsWith('{') ? `(${written}\n)` : written;
			return { code, tree: parse(code, { ecmaVersion: 'latest' }) };
		});
	} catch {
		return undefined;
	}
}

/** The nodes below one, without the names of properties, which refer to nothing. */
export function partsOf(node: AnyNode): AnyNode[] {
	if (node.type === 'MemberExpression' && !node.computed) return [node.object];
	if (node.type === 'Property' && !node.computed) return [node.value];
	return Object.values(node)
		.flat()
		.filter((part: Partial<AnyNode> | null) => typeof part?.type === 'string');
}

export function allNodes(node: AnyNode): AnyNode[] {
	return [node, ...partsOf(node).flatMap(allNodes)];
}

/** The value of a text or a number that is written out. */
export function literalOf(node: AnyNode | undefined): string | undefined {
	if (node?.type === 'Literal') return String(node.value);
	const isPlainTemplate = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
	return isPlainTemplate ? (node.quasis[0].value.cooked ?? undefined) : undefined;
}

/** The property that `a.b` or `a['b']` reads. */
export function propertyOf(node: AnyNode): string | undefined {
	if (node.type !== 'MemberExpression') return undefined;
	const { computed, property } = node;
	return !computed && property.type === 'Identifier' ? property.name : literalOf(property);
}

/** A name with the fixed steps that follow it, such as `$('Agent').item.json.to`. */
export interface Chain {
	root: string;
	/** A property's name, or the written-out arguments of a call. */
	steps: Array<string | string[]>;
}

/** The calls that only say which items are meant. */
const SELECTING = ['$', '$item', '$items', 'first', 'last', 'all', 'itemMatching', 'pairedItem'];

/** Undefined unless the whole node is such a chain. */
export function chainOf(node: AnyNode): Chain | undefined {
	if (node.type === 'Identifier') return { root: node.name, steps: [] };
	if (node.type === 'ChainExpression') return chainOf(node.expression);
	if (node.type === 'MemberExpression') {
		const [chain, property] = [chainOf(node.object), propertyOf(node)];
		return chain && property !== undefined ? withStep(chain, property) : undefined;
	}
	if (node.type !== 'CallExpression') return undefined;
	const chain = chainOf(node.callee);
	const given = node.arguments.flatMap((argument) => literalOf(argument) ?? []);
	const selects = chain?.root.startsWith('$') && SELECTING.includes(lastName(chain));
	return chain && selects && given.length === node.arguments.length
		? withStep(chain, given)
		: undefined;
}

function withStep({ root, steps }: Chain, step: string | string[]): Chain {
	return { root, steps: [...steps, step] };
}

function lastName({ root, steps }: Chain): string {
	return String(steps.at(-1) ?? root);
}
