import { createHash } from 'node:crypto';

export type SqlOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** An expression inside a condition, as far as the test for "every row" needs to know it. */
export interface Operand {
	/** Equal for two spellings of one expression. */
	key: string;
	/** Whether its value can differ between the rows being changed. */
	perRow: boolean;
	/** Its value, if it is a plain literal. */
	literal?: string | number | boolean | null;
}

/** A WHERE clause in a form that all dialects share. */
export type Condition =
	| { type: 'and' | 'or'; parts: Condition[] }
	| { type: 'not'; part: Condition }
	| { type: 'compare'; operator: SqlOperator; left: Operand; right: Operand }
	| { type: 'like'; left: Operand; right: Operand }
	| { type: 'is-null' | 'value'; operand: Operand };

type Leaf = Exclude<Condition, { parts: unknown } | { part: unknown }>;

/** A leaf, reduced so that `a >= b` and `NOT a < b` are the same test. */
interface Test {
	key: string;
	holds: boolean;
	perRow: boolean;
	/** The result for every row, where it can be told. */
	result?: boolean;
	/** For `x = literal`, the key of `x`. */
	subject?: string;
}

export const COMPARISONS: ReadonlySet<string> = new Set(['=', '<>', '<', '<=', '>', '>=']);

/** An operand is compared with each item of a list, so its key must stay short. */
export function keyOf(spelling: string): string {
	return spelling.length <= 64 ? spelling : createHash('sha256').update(spelling).digest('base64');
}

export const not = (part: Condition): Condition => ({ type: 'not', part });
export const negateIf = (negated: boolean, part: Condition) => (negated ? not(part) : part);
export const and = (parts: Condition[]): Condition => ({ type: 'and', parts });
export const or = (parts: Condition[]): Condition => ({ type: 'or', parts });

export function compare(left: Operand, operator: SqlOperator, right: Operand): Condition {
	return { type: 'compare', operator, left, right };
}

export function between(value: Operand, low: Operand, high: Operand): Condition {
	return and([compare(value, '>=', low), compare(value, '<=', high)]);
}

/** Whether a condition leaves some rows out. One that ignores the row does not, unless false. */
export function narrows(condition: Condition, holds = true): boolean {
	if (condition.type === 'not') return narrows(condition.part, !holds);
	if ('parts' in condition && (condition.type === 'and') === holds) {
		return condition.parts.some((part) => narrows(part, holds));
	}
	const tests: Test[] = [];
	return alternativesNarrow(condition, holds, tests) && !coverEveryRow(tests);
}

function alternativesNarrow(condition: Condition, holds: boolean, tests: Test[]): boolean {
	if (condition.type === 'not') return alternativesNarrow(condition.part, !holds, tests);
	if ('parts' in condition) {
		return (condition.type === 'or') === holds || condition.parts.length === 1
			? condition.parts.every((part) => alternativesNarrow(part, holds, tests))
			: narrows(condition, holds);
	}
	const test = testOf(condition, holds);
	tests.push(test);
	return test.result === undefined ? test.perRow : test.result !== test.holds;
}

/** Finds `p OR NOT p`, and the slip `x <> 1 OR x <> 2`. */
function coverEveryRow(tests: Test[]): boolean {
	const wanted = new Set(tests.filter(({ holds }) => holds).map(({ key }) => key));
	const excluded = new Map<string, string>();
	return tests.some(({ key, holds, subject }) => {
		if (holds) return false;
		if (subject && !excluded.has(subject)) excluded.set(subject, key);
		return wanted.has(key) || (subject !== undefined && excluded.get(subject) !== key);
	});
}

function testOf(leaf: Leaf, holds: boolean): Test {
	if ('operand' in leaf) {
		const { key, perRow, literal } = leaf.operand;
		const truth = typeof literal === 'string' ? undefined : Boolean(literal);
		const result = leaf.type === 'is-null' ? literal === null : truth;
		const known = literal !== undefined;
		return { key: `${leaf.type} ${key}`, holds, perRow, result: known ? result : undefined };
	}
	const { left, right } = leaf;
	if (leaf.type === 'like') {
		const matchesAll = left.key === right.key || /^%+$/.test(String(right.literal));
		return { ...pair(left, 'like', right, holds), result: matchesAll || undefined };
	}
	switch (leaf.operator) {
		case '=':
		case '<>':
			return equality(left, right, holds === (leaf.operator === '='));
		case '<':
		case '>=':
			return order(left, right, holds === (leaf.operator === '<'));
		default:
			return order(right, left, holds === (leaf.operator === '>'));
	}
}

function pair(left: Operand, operator: string, right: Operand, holds: boolean): Test {
	return {
		key: `${left.key} ${operator} ${right.key}`,
		holds,
		perRow: left.perRow || right.perRow,
	};
}

function equality(one: Operand, other: Operand, holds: boolean): Test {
	const [left, right] = one.key < other.key ? [one, other] : [other, one];
	const test = pair(left, '=', right, holds);
	if (left.key === right.key) return { ...test, result: true };
	// Two different strings can still be equal, by collation.
	if (typeof left.literal === 'number' && typeof right.literal === 'number') {
		return { ...test, result: left.literal === right.literal };
	}
	if (left.literal !== undefined) return { ...test, subject: right.key };
	return right.literal === undefined ? test : { ...test, subject: left.key };
}

function order(left: Operand, right: Operand, holds: boolean): Test {
	const test = pair(left, '<', right, holds);
	if (typeof left.literal === 'number' && typeof right.literal === 'number') {
		return { ...test, result: left.literal < right.literal };
	}
	return left.key === right.key ? { ...test, result: false } : test;
}
