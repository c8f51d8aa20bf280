import type { A_Const, A_Expr, ColumnRef, Node, SelectStmt } from 'libpg-query';
import { and, between, compare, COMPARISONS, keyOf, negateIf, not, or } from '../condition';
import type { SqlOperator, Condition, Operand } from '../condition';
import { usesRow, type TreeReader } from '../row-use';
import { strings } from './tree';

const POSITION = /^location$|list_(start|end)$/;

const READER: TreeReader = {
	skipped: new Set(),
	column: ({ ColumnRef: column }: { ColumnRef?: ColumnRef }) =>
		column?.fields?.map((field) => strings([field])[0] ?? '*'),
	ownTables: ({ fromClause }: SelectStmt) => fromClause?.flatMap(exposedNames),
	sides: ({ A_Expr: node }: { A_Expr?: A_Expr }) => node && [node.lexpr, node.rexpr],
};

function exposedNames(item?: Node): string[] {
	if (item && 'JoinExpr' in item)
		return [item.JoinExpr.larg, item.JoinExpr.rarg].flatMap(exposedNames);
	const table = item && 'RangeVar' in item ? item.RangeVar : {};
	return [table.alias?.aliasname ?? table.relname ?? ''];
}

/** `target` is the name by which the statement refers to the table that it changes. */
export function postgresCondition(node: Node | undefined, target: string): Condition {
	if (!node) return and([]);
	if ('BoolExpr' in node) {
		const { boolop, args = [] } = node.BoolExpr;
		const parts = args.map((part) => postgresCondition(part, target));
		if (boolop === 'NOT_EXPR') return not(parts[0]);
		return boolop === 'AND_EXPR' ? and(parts) : or(parts);
	}
	if ('BooleanTest' in node && !node.BooleanTest.booltesttype?.endsWith('UNKNOWN')) {
		const { arg, booltesttype } = node.BooleanTest;
		const negated = booltesttype === 'IS_FALSE' || booltesttype === 'IS_NOT_TRUE';
		return negateIf(negated, postgresCondition(arg, target));
	}
	if ('NullTest' in node) {
		const { arg, nulltesttype } = node.NullTest;
		const operand = operandOf(arg, target);
		return negateIf(nulltesttype === 'IS_NOT_NULL', { type: 'is-null', operand });
	}
	const known = 'A_Expr' in node ? comparisonOf(node.A_Expr, target) : undefined;
	return known ?? { type: 'value', operand: operandOf(node, target) };
}

function comparisonOf({ kind, name, lexpr, rexpr }: A_Expr, target: string): Condition | undefined {
	const operator = strings(name).at(-1) ?? '';
	const left = operandOf(lexpr, target);
	const items = rexpr && 'List' in rexpr ? (rexpr.List.items ?? []) : [rexpr];
	const right = items.map((item) => operandOf(item, target));
	switch (kind) {
		case 'AEXPR_OP':
			return COMPARISONS.has(operator)
				? compare(left, operator as SqlOperator, right[0])
				: undefined;
		case 'AEXPR_DISTINCT':
		case 'AEXPR_NOT_DISTINCT':
			return compare(left, kind === 'AEXPR_DISTINCT' ? '<>' : '=', right[0]);
		case 'AEXPR_IN':
			return negateIf(operator === '<>', or(right.map((item) => compare(left, '=', item))));
		case 'AEXPR_LIKE':
		case 'AEXPR_ILIKE':
			return negateIf(operator.startsWith('!'), { type: 'like', left, right: right[0] });
		case 'AEXPR_BETWEEN':
		case 'AEXPR_NOT_BETWEEN':
			return negateIf(kind === 'AEXPR_NOT_BETWEEN', between(left, right[0], right[1]));
		default:
			return undefined;
	}
}

function operandOf(node: Node | undefined, target: string): Operand {
	const spelling = JSON.stringify(node ?? null, (field, value: unknown) => {
		if (field !== 'ColumnRef') return POSITION.test(field) ? undefined : value;
		const name = strings((value as { fields?: Node[] }).fields);
		return name.length === 1 || name.at(-2) === target ? name.at(-1) : name;
	});
	const perRow = (node !== undefined && 'CurrentOfExpr' in node) || usesRow(node, [target], READER);
	const literal = node && 'A_Const' in node ? literalOf(node.A_Const) : undefined;
	return { key: keyOf(spelling), perRow, literal };
}

function literalOf({ ival, boolval, sval, isnull }: A_Const): Operand['literal'] {
	// The parser leaves out a value that is zero, false or empty.
	if (ival) return ival.ival ?? 0;
	if (boolval) return boolval.boolval ?? false;
	if (sval) return sval.sval ?? '';
	return isnull ? null : undefined;
}
