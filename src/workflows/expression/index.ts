import type { AnyNode } from 'acorn';
import { functionName, isFresh, kindOfCall, localsOf } from './calls';
import { sourceOf, type Interval, type ExpressionSource } from './sources';
import { chainOf, partsOf, propertyOf, snippetsOf, type Snippet } from './syntax';

export type { Interval };

/** Nothing happens between the gate and the node. */
export const NO_INTERVAL: Interval = {
	severalItems: false,
	addsGate: false,
	liesAhead: () => false,
	mayRunAgain: () => false,
};

/** Whether an expression gives a node what it gave the gate before it. */
export interface Steadiness {
	/** Why a model's data may come out otherwise, as the rest of a sentence that starts with "It". */
	drift?: string;
	/** A part that no model wrote differs each time, such as the clock. */
	varies: boolean;
	/** It may alter the items, and with them what other expressions read. */
	changesItems: boolean;
	/** The code by which it reads data, such as `$json.to`. */
	reads: string[];
}

/** These put their parts side by side, so a part that varies leaves the others as they are. */
const JOINING = new Set<string>([
	...['Program', 'ExpressionStatement', 'TemplateLiteral', 'ChainExpression'],
	...['ObjectExpression', 'Property', 'ArrayExpression', 'SpreadElement'],
]);
const JOINING_FUNCTIONS = ['JSON.stringify', 'encodeURIComponent', 'encodeURI', 'String'];
const JOINING_METHODS = ['toJsonString', 'trim'];
/** These take one of their later parts, as the first one says. */
const CHOOSING = ['ConditionalExpression', 'LogicalExpression', 'IfStatement'];

const MIXED = 'lets the clock, chance or a position decide. Work the value out before the gate';
const CHANGES =
	'may change the item while it reads it. Work the value out before the gate, or on a copy';

/** Judges an expression by its syntax tree. Whatever is not known to be steady has a `drift`. */
export function steadinessOf(expression: string, interval: Interval): Steadiness {
	const found: Steadiness = { varies: false, changesItems: false, reads: [] };
	const snippets = snippetsOf(expression);
	if (!snippets) return { ...found, changesItems: true, drift: 'cannot be read. Simplify it' };
	for (const snippet of snippets) inspect(snippet, interval, found);
	return found;
}

function inspect({ code, tree }: Snippet, interval: Interval, found: Steadiness): void {
	const locals = localsOf(tree);
	const changes = () => {
		found.changesItems = true;
		found.drift ??= CHANGES;
	};

	const visit = (node: AnyNode): ExpressionSource => {
		const chain = chainOf(node);
		if (chain && locals.declared.has(chain.root)) return {};
		if (chain) {
			const source = sourceOf(chain, interval);
			found.drift ??= source.drift;
			if (source.data) found.reads.push(code.slice(node.start, node.end));
			return source;
		}

		const parts = operandsOf(node).map(visit);
		const data = parts.some((part) => part.data);
		let varies = parts.some((part) => part.varies);
		if (node.type === 'CallExpression' || node.type === 'NewExpression') {
			if (propertyOf(node.callee) === 'randomItem') found.drift ??= MIXED;
			else if (kindOfCall(node, locals) === 'changing') changes();
			else if (kindOfCall(node, locals) === 'timed') varies = true;
		}
		const target = targetOf(node);
		if (target?.type === 'MemberExpression' && !isFresh(target.object, locals)) changes();

		const chooser = chooserOf(node, parts);
		if (chooser ? chooser.varies : data && varies && !joins(node)) found.drift ??= MIXED;
		return { data, varies };
	};
	if (visit(tree).varies) found.varies = true;
}

/** A method is called on its object, and is not itself a value that is read. */
function operandsOf(node: AnyNode): AnyNode[] {
	if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') {
		return partsOf(node);
	}
	return [...partsOf(node.callee), ...node.arguments];
}

/** What an assignment or `delete` alters. */
function targetOf(node: AnyNode): AnyNode | undefined {
	if (node.type === 'AssignmentExpression') return node.left;
	const deletes = node.type === 'UnaryExpression' && node.operator === 'delete';
	return deletes || node.type === 'UpdateExpression' ? node.argument : undefined;
}

/** The part that says which of the others is taken. */
function chooserOf(node: AnyNode, parts: ExpressionSource[]): ExpressionSource | undefined {
	if (CHOOSING.includes(node.type)) return parts[0];
	if (node.type === 'MemberExpression' && parts[1]?.varies) return parts[1];
	const chooses = node.type === 'CallExpression' && /^\$if(Empty)?$/.test(functionName(node));
	return chooses ? parts[1] : undefined;
}

function joins(node: AnyNode): boolean {
	if (node.type === 'BinaryExpression') return node.operator === '+';
	if (node.type !== 'CallExpression') return JOINING.has(node.type);
	return (
		JOINING_FUNCTIONS.includes(functionName(node)) ||
		JOINING_METHODS.includes(propertyOf(node.callee) ?? '')
	);
}
