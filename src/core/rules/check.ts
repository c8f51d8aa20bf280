import { Environment, type ASTNode } from '@marcbachmann/cel-js';
import { messageOf, nearest, quote } from '../../base/text';
import { EFFECTS } from '../action';
import type { Facts } from './facts';
import { fieldChainOf } from './fields';
import { FUNCTIONS, patternOf, VARIABLES } from './functions';
import { CLOCK_METHOD, MACROS } from './lower';
import { toTime } from './operators';
import { durationOf, onLocalClock } from './time';

/** What an expression must give, and what is known of the names in it. */
export interface Expectation {
	gives: 'bool' | 'number';
	/** Further variables. */
	locals?: string[];
	/** Why the tool can have no argument of this name. */
	objectToArgument?(name: string): string | undefined;
}

const RUN_FIELDS = { tool: 'string', args: 'map', result: 'dyn', time: 'dyn' };
const TYPE_NAMES = ['bool', 'double', 'int', 'list', 'map', 'null_type', 'string'];

const typed = new Environment({
	unlistedVariablesAreDyn: true,
	homogeneousAggregateLiterals: false,
	limits: { maxAstNodes: 2000, maxDepth: 60 },
}).registerType({ name: 'Run', schema: RUN_FIELDS });
for (const [name, { type }] of Object.entries(VARIABLES)) typed.registerVariable(name, type);
for (const [name, { signatures }] of Object.entries(FUNCTIONS)) {
	for (const signature of signatures) typed.registerFunction(name + signature, () => null);
}

const namesOf = (methods: boolean) =>
	typed
		.getDefinitions()
		.functions.filter(({ receiverType, name }) => !!receiverType === methods && name !== 'bind')
		.map(({ name }) => name);
const KNOWN = { call: [...Object.keys(FUNCTIONS), ...namesOf(false)], rcall: namesOf(true) };

/** What strict CEL refuses and these rules permit: mixed numbers, a missing run, a plain date. */
const PERMITTED = [
	/^no such overload: (int|double) \S+ (list<)?(int|double)>?$/,
	/^Ternary branches must have the same type, got '(int|double)' and '(int|double)'/,
	/^no such overload: (Run [=!]= null|null [=!]= Run)/,
	/overload for '(timestamp\(double|int\(google\.protobuf\.Timestamp)\)'/,
	/^has\(\) invalid argument/,
];

/** Parses an expression. Throws its first mistake, with the place and the nearest name. */
export function checkedTree(source: string, expected: Expectation): ASTNode {
	const parsed = placed(source, () => typed.parse(source));
	checkNames(parsed.ast, expected.locals ?? [], expected);
	const { type = 'dyn', error } = parsed.check();
	if (error && !PERMITTED.some((pattern) => pattern.test(error.summary))) {
		const key = /^No such key: (.*)/.exec(error.summary)?.[1];
		const problem = key && unknown(key, 'field of a run', Object.keys(RUN_FIELDS));
		throw mistakeAt(source, error.node?.pos, problem || error.summary);
	}
	if (!['dyn', ...(expected.gives === 'bool' ? ['bool'] : ['int', 'double'])].includes(type)) {
		const wanted = expected.gives === 'bool' ? 'true or false, as a comparison does' : 'a number';
		throw new Error(`It gives a value of type ${type}, but must give ${wanted}.`);
	}
	return parsed.ast;
}

function checkNames(node: ASTNode, bound: string[], expected: Expectation): void {
	const refuse = (problem: string | undefined, at = node) => {
		if (problem) throw mistakeAt(node.input, at.pos, problem);
	};
	let inner = bound;
	if (node.op === 'id') {
		const known = [...bound, ...Object.keys(VARIABLES)];
		if (!TYPE_NAMES.includes(node.args)) refuse(unknown(node.args, 'name', known));
	} else if (node.op === 'call' || node.op === 'rcall') {
		const [name] = node.args;
		const args = node.op === 'call' ? node.args[1] : node.args[2];
		refuse(unknown(name, 'function', KNOWN[node.op]));
		if (name === 'has' && args[0]?.op !== '.') refuse('has() takes a field, as in has(args.cc)');
		if (MACROS.includes(name)) inner = [...bound, `${args[0]?.args}`];
		const literal = args.at(-1);
		if (name === 'matches' && literal?.op !== 'value') refuse('A pattern must be written out');
		if (literal?.op === 'value')
			placed(node.input, () => tryLiteral(name, literal.args), literal.pos);
	} else if (node.op === '==' || node.op === '!=') {
		const [left, right] = node.args;
		if (left.op === 'id' && left.args === 'effect' && right.op === 'value') {
			refuse(unknown(`${right.args}`, 'effect', EFFECTS), right);
		}
	} else {
		const { root, keys } = fieldChainOf(node);
		const isArgument = root.op === 'id' && root.args === 'args' && !bound.includes('args');
		if (isArgument && keys.length === 1) refuse(expected.objectToArgument?.(`${keys[0]}`));
	}
	const children = node.op === 'value' ? [] : ([node.args] as unknown[]).flat(2);
	for (const child of children) {
		if (typeof child === 'object') checkNames(child as ASTNode, inner, expected);
	}
}

/** A pattern, a duration, a date or a time zone that is written out can be tried at once. */
function tryLiteral(name: string, value: unknown): void {
	const facts = { steps: 0 } as Facts;
	if (name === 'matches') patternOf(value);
	else if (name === 'duration') durationOf(facts, value);
	else if (name === 'timestamp') toTime(value);
	else if (CLOCK_METHOD.test(name)) onLocalClock(facts, 0, value);
}

function unknown(name: string, what: string, known: readonly string[]): string | undefined {
	if (known.includes(name)) return undefined;
	const near = nearest(name, known);
	const fix = near ? `Did you mean ${quote(near)}?` : `Use ${[...new Set(known)].join(', ')}`;
	return `${quote(name)} is not a known ${what}. ${fix}`;
}

function placed<Result>(source: string, attempt: () => Result, position?: number): Result {
	try {
		return attempt();
	} catch (error) {
		const { summary, node } = error as { summary?: string; node?: { pos: number } };
		throw mistakeAt(source, position ?? node?.pos, summary ?? messageOf(error));
	}
}

function mistakeAt(source: string, position = 0, problem: string): Error {
	const rest = source.slice(position).trim();
	const place = rest ? `At character ${position + 1}, ${quote(rest, 24)}` : 'At its end';
	return new Error(`${place}: ${problem.replace(/(?<![.?])$/, '.')}`);
}
