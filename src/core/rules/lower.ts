import type { ASTNode } from '@marcbachmann/cel-js';
import { joinPath } from '../../base/json/path';
import { clip } from '../../base/text';
import { takeSteps, TOO_COSTLY, chargeForValue } from './cost';
import { Unevaluable, type Facts } from './facts';
import { fieldChainOf, ruleFieldOf, ruleKeyOf, missingField } from './fields';
import { FUNCTIONS, TEXT_TESTS, VARIABLES } from './functions';
import { logical, toTruth } from './logic';
import { OPERATORS, toNumber, type RuleOperation } from './operators';
import { onLocalClock } from './time';
import { composed, isRecord } from './values';

export const MACROS = ['all', 'exists', 'exists_one', 'filter', 'map'];
export const CLOCK_METHOD = /^get[A-Z]/;
const STEPS = { perElement: 10, perCharacterOfBody: 0.5 };

/**
 * Rewrites an expression so that its operators, fields and costly functions call operations of
 * ours, as in `_(3, a, b)`. That is how CEL gets decimal sums, RE2 and a bound on its cost.
 */
export class Lowering {
	readonly operations: RuleOperation[] = [];
	readonly reads = new Set<string>();
	readonly paths = new Set<string>();
	/** The printed parts whose value needs nothing of CEL. */
	readonly closed = new Map<string, RuleOperation>();

	/** `bound` holds the names that macros and the caller have given a meaning. */
	print(node: ASTNode, bound: readonly string[]): string {
		const print = (inner: ASTNode) => this.print(inner, bound);
		switch (node.op) {
			case 'value': {
				const { args: value } = node;
				return this.close(node.input.slice(node.start, node.end), () => value);
			}
			case 'id':
				if (!this.isVariable(node, bound)) return node.args;
				if (node.args === 'args') this.paths.add('');
				return this.call(node, VARIABLES[node.args].read);
			case '.':
			case '[]':
				return this.field(node, bound);
			case 'list': {
				const elements = node.args.map(print);
				return this.closeOver(
					`[${elements}]`,
					elements,
					(values) => (facts) => values.map((value) => value(facts)),
				);
			}
			case 'map':
				return `{${node.args.map(([key, value]) => `${print(key)}: ${print(value)}`)}}`;
			case '?:':
				return `(${print(node.args[0])} ? dyn(${print(node.args[1])}) : dyn(${print(node.args[2])}))`;
			case '&&':
			case '||': {
				const { op, args } = node;
				const operands = args.map(print);
				return this.closeOver(`(${operands.join(op)})`, operands, ([a, b]) => logical(op, a, b));
			}
			case '!_': {
				const operand = print(node.args);
				return this.closeOver(
					`!(${operand})`,
					[operand],
					([value]) =>
						(facts) =>
							!toTruth(value(facts), '!'),
				);
			}
			case '-_':
				return this.call(node, (_facts, value) => 0 - toNumber(value), print(node.args));
			case 'call':
				return this.plainCall(node, node.args[0], node.args[1], bound);
			case 'rcall':
				return this.method(node, bound);
			case '.?':
			case '[?]':
				throw new TypeError('Optional fields are switched off.');
			default:
				return this.call(node, OPERATORS[node.op], ...node.args.map(print));
		}
	}

	/** Each call through CEL is slow, so one whose operands need nothing of CEL takes them in. */
	private call(node: ASTNode, operation: RuleOperation, ...operands: string[]): string {
		const [a, b] = operands.map((operand) => this.closed.get(operand));
		if (!operands.every((operand) => this.closed.has(operand))) {
			const run: RuleOperation = (facts, x, y) => placed(node, operation, facts, x, y);
			return `_(${[this.operations.push(run) - 1, ...operands]})`;
		}
		const whole: RuleOperation = (facts) => placed(node, operation, facts, a?.(facts), b?.(facts));
		return this.close(`_(${this.operations.push(whole) - 1})`, whole);
	}

	private close(text: string, value: RuleOperation): string {
		this.closed.set(text, value);
		return text;
	}

	/** A part whose operands all need nothing of CEL needs nothing of it either. */
	private closeOver(
		text: string,
		operands: string[],
		join: (values: RuleOperation[]) => RuleOperation,
	): string {
		const values = operands.flatMap((operand) => this.closed.get(operand) ?? []);
		return values.length < operands.length ? text : this.close(text, join(values));
	}

	private isVariable(node: ASTNode, bound: readonly string[]): boolean {
		if (node.op !== 'id' || bound.includes(node.args)) return false;
		return Object.hasOwn(VARIABLES, node.args) && !!this.reads.add(node.args);
	}

	private field(node: ASTNode, bound: readonly string[], onlyAsks = false): string {
		const { root, keys } = fieldChainOf(node);
		if (node.op === '[]' && root === node) {
			const index: RuleOperation = (_facts, owner, key) => {
				const value = ruleFieldOf(owner, ruleKeyOf(key), true);
				if (value === undefined) throw missingField(node, owner, ruleKeyOf(key));
				return value;
			};
			return this.call(node, index, ...node.args.map((inner) => this.print(inner, bound)));
		}
		const variable = root.op === 'id' && this.isVariable(root, bound) ? root.args : undefined;
		if (variable === 'args') this.paths.add(keys.reduce<string>(joinPath, ''));
		const read = variable && VARIABLES[variable].read;
		const follow: RuleOperation = (facts, start) => {
			let owner = read ? read(facts) : start;
			for (const key of keys) {
				const value = ruleFieldOf(owner, key, variable === 'args');
				if (value === undefined && onlyAsks) return false;
				if (value === undefined) throw missingField(root, owner, key);
				owner = value;
			}
			return onlyAsks || owner;
		};
		return variable ? this.call(node, follow) : this.call(node, follow, this.print(root, bound));
	}

	private plainCall(node: ASTNode, name: string, args: ASTNode[], bound: readonly string[]) {
		if (name === 'has') return this.field(args[0], bound, true);
		if (name === 'last') this.reads.add('runs');
		const operands = args.map((inner) => this.print(inner, bound));
		if (Object.hasOwn(FUNCTIONS, name)) return this.call(node, FUNCTIONS[name].run, ...operands);
		const count = name === 'size' ? weighUnlessList : chargeForValue;
		return `${name}(${operands.map((operand) => this.call(node, count, operand))})`;
	}

	private method(node: ASTNode & { op: 'rcall' }, bound: readonly string[]): string {
		const [name, receiver, args] = node.args;
		if (name === 'matches' || name === 'size') {
			return this.plainCall(node, name, [receiver, ...args], bound);
		}
		const target = this.print(receiver, bound);
		if (MACROS.includes(name)) {
			const variable = `${args[0].args}`;
			const body = args.slice(1).map((inner) => this.print(inner, [...bound, variable]));
			const each = STEPS.perElement + (node.end - receiver.end) * STEPS.perCharacterOfBody;
			const prepay: RuleOperation = (facts, range) => {
				const elements = isRecord(range) ? Object.keys(range) : range;
				if (Array.isArray(elements)) takeSteps(facts, elements.length * each);
				return elements;
			};
			return `${this.call(node, prepay, target)}.${name}(${variable}, ${body})`;
		}
		const operands = args.map((inner) => this.print(inner, bound));
		if (Object.hasOwn(TEXT_TESTS, name) && operands.length === 1)
			return this.call(node, TEXT_TESTS[name], target, ...operands);
		if (CLOCK_METHOD.test(name))
			return `${this.call(node, onLocalClock, target, ...operands)}.${name}()`;
		const weighed = operands.map((operand) => this.call(node, asOperand, operand));
		return `${this.call(node, weighComposed, target)}.${name}(${weighed})`;
	}
}

/** Runs an operation, and makes its failure name the part of the expression that it is about. */
function placed(node: ASTNode, run: RuleOperation, facts: Facts, a: unknown, b: unknown): unknown {
	try {
		return run(facts, a, b);
	} catch (error) {
		if (!(error instanceof Unevaluable) || error === TOO_COSTLY) throw error;
		const part = clip(node.input.slice(node.start, node.end), 120);
		throw new Unevaluable(`in ${part}, ${error.message}`, error.feedback);
	}
}

const weighUnlessList: RuleOperation = (facts, value) =>
	Array.isArray(value) ? value : chargeForValue(facts, value);

const weighComposed: RuleOperation = (facts, value) => composed(chargeForValue(facts, value));

/** CEL's methods take a position only as an `int`. */
const asOperand: RuleOperation = (facts, value) =>
	typeof value === 'number' && Number.isInteger(value)
		? BigInt(value)
		: weighComposed(facts, value);
