import { loose } from '../../names';
import { and, between, compare, keyOf, negateIf, not, or } from '../condition';
import type { SqlOperator, Condition, Operand } from '../condition';
import { usesRow, type TreeReader } from '../row-use';
import { exposedName, factorsOf } from './factors';
import { variantOf, type Expr, type Ident, type Query } from './nodes';
import type { SqlparserWalk } from './tree';

/** The fields of all the expressions that are read here. */
interface Fields extends Record<'expr' | 'left' | 'right' | 'pattern' | 'low' | 'high', Expr> {
	op: string;
	negated: boolean;
	target: { List?: Expr[] };
}

const NO_COLUMNS = new Set(['name', 'collation', 'span']);

const COMPARISONS: Record<string, SqlOperator | undefined> = {
	Eq: '=',
	Spaceship: '=',
	Is: '=',
	NotEq: '<>',
	IsNot: '<>',
	Lt: '<',
	LtEq: '<=',
	Gt: '>',
	GtEq: '>=',
};

/** Only the columns of `tables`, whose names are folded, single out rows. */
export function conditionOf(
	root: Expr | undefined,
	tables: string[],
	walk: SqlparserWalk,
): Condition {
	const operand = (expression: unknown) => operandOf(expression, tables, walk);

	function read(expression: unknown): Condition {
		const [kind, content] = variantOf(expression);
		const node = content as Fields;
		if (kind === 'Nested' || kind === 'IsTrue' || kind === 'IsNotFalse') return read(content);
		if (kind === 'IsFalse' || kind === 'IsNotTrue') return not(read(content));
		if (kind === 'UnaryOp' && node.op === 'Not') return not(read(node.expr));
		if (kind === 'IsNull' || kind === 'IsNotNull') {
			return negateIf(kind === 'IsNotNull', { type: 'is-null', operand: operand(content) });
		}
		if (kind === 'IsDistinctFrom' || kind === 'IsNotDistinctFrom') {
			const [left, right] = (content as Expr[]).map(operand);
			return compare(left, kind === 'IsDistinctFrom' ? '<>' : '=', right);
		}
		const known = kind === 'BinaryOp' ? readBinary(node) : readNegatable(kind, node);
		return known ?? { type: 'value', operand: operand(expression) };
	}

	function readBinary({ left, op, right }: Fields): Condition | undefined {
		if (op === 'And') return and([read(left), read(right)]);
		if (op === 'Or') return or([read(left), read(right)]);
		const comparison = COMPARISONS[op];
		return comparison && compare(operand(left), comparison, operand(right));
	}

	function readNegatable(kind: string, node: Fields): Condition | undefined {
		const list = kind === 'In' ? node.target.List : undefined;
		if (kind !== 'Like' && kind !== 'Between' && !list) return undefined;
		const left = operand(node.expr);
		if (list) return negateIf(node.negated, or(list.map((it) => compare(left, '=', operand(it)))));
		if (kind === 'Like')
			return negateIf(node.negated, { type: 'like', left, right: operand(node.pattern) });
		return negateIf(node.negated, between(left, operand(node.low), operand(node.high)));
	}

	return root ? read(root) : and([]);
}

function operandOf(expression: unknown, tables: string[], walk: SqlparserWalk): Operand {
	const spelling = JSON.stringify(expression, (field, value: unknown) => {
		if (field === 'span' || field.endsWith('token')) return undefined;
		// The name of a function or a collation is not a column.
		if (field === 'name' || field === 'collation')
			return JSON.stringify(value, ['Identifier', 'value']);
		let [kind, content] = variantOf(value);
		while (kind === 'Nested') [kind, content] = variantOf((value = content));
		if (kind !== 'Identifier' && kind !== 'CompoundIdentifier') return value;

		const parts = [content].flat() as Ident[];
		if (parts[0].value.startsWith('@')) return [parts[0].value];
		const name = parts.map((part) => loose(walk.textOf(part)));
		return name.at(-2) === tables[0] ? name.slice(-1) : name;
	});
	const perRow = usesRow(expression, tables, readerOf(walk));
	return { key: keyOf(spelling), perRow, literal: literalOf(expression as Expr, walk) };
}

function readerOf(walk: SqlparserWalk): TreeReader {
	return {
		skipped: NO_COLUMNS,
		column({
			Identifier,
			CompoundIdentifier,
		}: {
			Identifier?: Ident;
			CompoundIdentifier?: Ident[];
		}) {
			const parts = Identifier ? [Identifier] : CompoundIdentifier;
			if (!parts || parts[0].value.startsWith('@')) return undefined;
			return parts.map((part) => loose(walk.textOf(part)));
		},
		ownTables({ body }: Partial<Query>) {
			if (!body) return undefined;
			const factors = factorsOf(body.Select?.from ?? []);
			if (body.Select && factors.length === 0) return undefined;
			return factors.map((factor) => loose(exposedName(factor, walk) ?? ''));
		},
		sides: ({ BinaryOp: node }: { BinaryOp?: Fields }) => node && [node.left, node.right],
	};
}

function literalOf({ Value }: Expr, walk: SqlparserWalk): Operand['literal'] {
	const [kind, content] = variantOf((Value as { value: unknown } | undefined)?.value);
	if (kind === 'Null') return null;
	if (kind === 'Boolean') return content as boolean;
	if (kind.endsWith('QuotedString')) return walk.outline.textOf(content as string);
	const digits = kind === 'Number' ? (content as [string])[0] : '';
	// Longer numbers and fractions can round to the same value on the server.
	return /^\d{1,15}$/.test(digits) ? Number(digits) : undefined;
}
