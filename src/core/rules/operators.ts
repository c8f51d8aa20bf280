import { Environment, type BinaryOperator } from '@marcbachmann/cel-js';
import Big from 'big.js';
import { describeType } from '../../base/json/value';
import { normalize } from '../../base/text';
import { takeSteps, chargeForValue } from './cost';
import { Unevaluable, type Facts } from './facts';
import {
	composed,
	difference,
	isNumber,
	isRecord,
	numberOf,
	sameValue,
	timeInValue,
} from './values';

/** Gives the value of one part of an expression, from the values of its operands. */
export type RuleOperation = (facts: Facts, first?: unknown, second?: unknown) => unknown;

const STEPS_PER_DECIMAL = 20;
/** Enough to take a share of any amount, and few enough that a division stays quick. */
const LARGEST = 1e30;

const plainCel = new Environment({ unlistedVariablesAreDyn: true });
const PLAIN = { plus: plainCel.parse('a + b'), minus: plainCel.parse('a - b') };
const NO_TIME: object = plainCel.evaluate('duration("0s")');

export function isDuration(value: unknown): value is { valueOf(): number } {
	return typeof value === 'object' && value instanceof NO_TIME.constructor;
}

export function kindOf(value: unknown): string {
	if (isNumber(value)) return 'a number';
	if (value instanceof Date) return 'a time';
	return isDuration(value) ? 'a duration' : describeType(value);
}

/** Text that spells a number counts as one. */
export function toNumber(value: unknown): number {
	const number = numberOf(value);
	if (number !== undefined && Math.abs(number) <= LARGEST) return number;
	const found = typeof value === 'string' ? 'text that is no plain number' : kindOf(value);
	const problem = isNumber(value)
		? 'a number is too large'
		: `it needs a number, but gets ${found}`;
	throw new Unevaluable(problem, 'Write each number in plain digits, like 2 or 19.90.');
}

export function toTime(value: unknown): Date {
	const time = timeInValue(value);
	if (time !== undefined) return new Date(time);
	throw new Unevaluable(
		`it needs a date in ISO text or a Unix time, and this (${kindOf(value)}) is neither`,
	);
}

/** In decimal, so that 0.1 + 0.2 is 0.3 and 7 / 2 is 3.5. */
export function calculate(facts: Facts, method: Method, a: unknown, b: unknown): number {
	const x = toNumber(a);
	const y = toNumber(b);
	if (y === 0 && (method === 'div' || method === 'mod'))
		throw new Unevaluable('it divides by zero');
	takeSteps(facts, STEPS_PER_DECIMAL);
	const inBinary = Number.isSafeInteger(x) && Number.isSafeInteger(y) && IN_BINARY[method];
	return inBinary ? inBinary(x, y) : Big(x)[method](y).toNumber();
}

type Method = 'plus' | 'minus' | 'times' | 'div' | 'mod';

/** Far quicker than decimal, and as exact for whole numbers. */
const IN_BINARY: Partial<Record<Method, (x: number, y: number) => number>> = {
	plus: (x, y) => x + y,
	minus: (x, y) => x - y,
	times: (x, y) => x * y,
};

/** Two texts that spell numbers are added up. Other texts, lists and times are left to CEL. */
function addOrSubtract(method: keyof typeof PLAIN): RuleOperation {
	return (facts, a, b) => {
		if (isDuration(a) || isDuration(b) || a instanceof Date || b instanceof Date) {
			const [first, second] = [a, b].map((value) => (isDuration(value) ? value : toTime(value)));
			return PLAIN[method]({ a: first, b: second });
		}
		const spellNumbers = numberOf(a) !== undefined && numberOf(b) !== undefined;
		if (method === 'minus' || spellNumbers || isNumber(a) || isNumber(b)) {
			return calculate(facts, method, a, b);
		}
		return PLAIN.plus({ a: chargeForValue(facts, a), b: chargeForValue(facts, b) });
	};
}

/** Texts have no order here, since "10" would come before "5". */
function gap(a: unknown, b: unknown): number {
	const found = isDuration(a) && isDuration(b) ? a.valueOf() - b.valueOf() : difference(a, b);
	if (found !== undefined) return found;
	throw new Unevaluable(
		`only two numbers, times or durations can be put in order, and it gets ${kindOf(a)} and ${kindOf(b)}`,
		'Write each number in plain digits, like 2 or 19.90, and each date like 2030-01-31.',
	);
}

function equal(facts: Facts, a: unknown, b: unknown): boolean {
	if (isDuration(a) && isDuration(b)) return gap(a, b) === 0;
	const areAlike = typeof a === typeof b && a !== null && b !== null;
	return areAlike ? sameValue(chargeForValue(facts, a), chargeForValue(facts, b)) : sameValue(a, b);
}

function isIn(facts: Facts, value: unknown, collection: unknown): boolean {
	if (isRecord(collection)) {
		const key = composed(String(chargeForValue(facts, value)));
		return [key, normalize(key, 'NFD')].some((one) => Object.hasOwn(collection, one));
	}
	if (!Array.isArray(collection)) {
		throw new Unevaluable(`"in" needs a list or an object, but gets ${kindOf(collection)}`);
	}
	takeSteps(facts, collection.length);
	return collection.some((element) => equal(facts, value, element));
}

export const OPERATORS: Record<BinaryOperator, RuleOperation> = {
	'==': equal,
	'!=': (facts, a, b) => !equal(facts, a, b),
	in: isIn,
	'<': (_facts, a, b) => gap(a, b) < 0,
	'<=': (_facts, a, b) => gap(a, b) <= 0,
	'>': (_facts, a, b) => gap(a, b) > 0,
	'>=': (_facts, a, b) => gap(a, b) >= 0,
	'+': addOrSubtract('plus'),
	'-': addOrSubtract('minus'),
	'*': (facts, a, b) => calculate(facts, 'times', a, b),
	'/': (facts, a, b) => calculate(facts, 'div', a, b),
	'%': (facts, a, b) => calculate(facts, 'mod', a, b),
};
