import type { AnyNode, CallExpression, NewExpression } from 'acorn';
import methods from './data/methods.json';
import { allNodes, chainOf, partsOf, propertyOf } from './syntax';

/** `timed` reads the clock or draws lots. `changing` may alter the data that it is given. */
export type CallKind = 'pure' | 'timed' | 'changing';

const words = (text: string) => new Set(text.split(' '));
const [PURE, CHANGING, TIMED] = [methods.pure, methods.changing, methods.timed].map(words);

/** Their functions change nothing, but for those of `Object`. */
const NAMESPACES = words('Array Date DateTime Duration Interval Intl JSON Math Number String');
const READS_OBJECT = words('keys values entries fromEntries hasOwn is');
const ALWAYS_TIMED = words('Math.random Date.now DateTime.now Date');
const TIMED_WITHOUT_ARGUMENTS = words('DateTime.local DateTime.utc');
/** They give a new list or date, which nobody else holds. */
const COPYING = words(
	'split match map filter slice concat flat flatMap keys values entries from parse parseJson pluck unique ' +
		'removeDuplicates compact toSorted toReversed toDateTime toDate toJSDate plus minus startOf endOf setZone fromISO now Array',
);

/** The names that an expression declares, and those of them that hold a value of its own making. */
export interface Locals {
	declared: Set<string>;
	fresh: Set<string>;
}

export function localsOf(tree: AnyNode): Locals {
	const locals: Locals = { declared: new Set(), fresh: new Set() };
	const add = (set: Set<string>, pattern: AnyNode | null | undefined) => {
		for (const node of pattern ? allNodes(pattern) : []) {
			if (node.type === 'Identifier' && !node.name.startsWith('$')) set.add(node.name);
		}
	};
	for (const node of allNodes(tree)) {
		if ('params' in node) for (const name of [node.id, ...node.params]) add(locals.declared, name);
		if (node.type === 'CatchClause') add(locals.declared, node.param);
		if (node.type === 'VariableDeclarator') {
			add(locals.declared, node.id);
			const { id, init } = node;
			if (id.type === 'Identifier' && init && isFresh(init, locals)) add(locals.fresh, id);
		}
		if (node.type === 'CallExpression' && propertyOf(node.callee) === 'reduce') {
			const [step, start] = node.arguments;
			if (start && 'params' in step && isFresh(start, locals)) add(locals.fresh, step.params[0]);
		}
	}
	return locals;
}

/** Whether changing this value leaves the items as they are. */
export function isFresh(node: AnyNode, locals: Locals): boolean {
	switch (node.type) {
		case 'ArrayExpression':
		case 'ObjectExpression':
		case 'NewExpression':
			return true;
		case 'Identifier':
			return locals.fresh.has(node.name) || node.name === '$now' || node.name === '$today';
		case 'ChainExpression':
		case 'LogicalExpression':
			return partsOf(node).every((part) => isFresh(part, locals));
		case 'CallExpression': {
			const { callee } = node;
			const name = callee.type === 'Identifier' ? callee.name : (propertyOf(callee) ?? '');
			if (COPYING.has(name)) return true;
			const returnsItself = name === 'sort' || name === 'reverse' || name === 'fill';
			return returnsItself && isFresh(partsOf(callee)[0], locals);
		}
		default:
			return false;
	}
}

/** The name of a function such as `JSON.stringify` or `$if`. */
export function functionName({ callee }: CallExpression | NewExpression): string {
	const chain = chainOf(callee);
	return chain ? [chain.root, ...chain.steps].join('.') : '';
}

/** What is not known to be harmless counts as changing. */
export function kindOfCall(call: CallExpression | NewExpression, locals: Locals): CallKind {
	const { callee, arguments: given } = call;
	const name = functionName(call);
	if (name === 'Date' && call.type === 'NewExpression') return given.length > 0 ? 'pure' : 'timed';
	if (ALWAYS_TIMED.has(name)) return 'timed';
	if (TIMED_WITHOUT_ARGUMENTS.has(name) && given[0]?.type !== 'Literal') return 'timed';
	// A plain name is judged as a source, and a function that is written out by its body.
	if (callee.type === 'Identifier' || 'params' in callee) return 'pure';
	if (callee.type !== 'MemberExpression') return 'changing';

	const method = propertyOf(callee) ?? '';
	const owner = callee.object.type === 'Identifier' ? callee.object.name : '';
	if (NAMESPACES.has(owner)) return 'pure';
	if (owner === 'Object') {
		const isOnCopy = method === 'assign' && given.length > 0 && isFresh(given[0], locals);
		return READS_OBJECT.has(method) || isOnCopy ? 'pure' : 'changing';
	}
	if (TIMED.has(method)) return 'timed';
	if (CHANGING.has(method) && isFresh(callee.object, locals)) return 'pure';
	return PURE.has(method) ? 'pure' : 'changing';
}
