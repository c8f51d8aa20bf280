import type { Node } from 'libpg-query';
import nodes from '../../data/postgres-nodes.json';
import { lastPart } from '../../names';
import { withoutIdleStar } from './statements';
import { strings, type PostgresHandlers, type PostgresWalk } from './tree';

/** `u.to_json` is another spelling of `to_json(u)`. */
const TAKES_A_ROW = new Set(nodes.rowFunctions);

export const EXPRESSIONS: PostgresHandlers = {
	ColumnRef({ fields = [] }, scope, { found }) {
		const name = strings(fields);
		if (name.length < fields.length) return found.everyColumn(scope, name.at(-1));
		found.column(name, scope);
		if (name.length === 1) return;
		found.facts.possibleCalls.push(lastPart(name));
		if (TAKES_A_ROW.has(lastPart(name))) found.everyColumn(scope, name.at(-2));
	},

	A_Indirection(node, scope, walk) {
		for (const field of strings(node.indirection)) walk.found.facts.possibleCalls.push(field);
		walk.visit(node, scope);
	},

	FuncCall({ funcname, ...rest }, scope, walk) {
		walk.found.facts.functions.push(strings(funcname));
		walk.visit(rest, scope);
	},

	A_Expr({ name, lexpr, rexpr }, scope, walk) {
		addOperator(name, walk);
		walk.visit(lexpr, scope);
		walk.visit(rexpr, scope);
	},

	SortBy({ node, useOp }, scope, walk) {
		addOperator(useOp, walk);
		walk.visit(node, scope);
	},

	SubLink({ subLinkType, operName, testexpr, subselect }, scope, walk) {
		addOperator(operName, walk);
		walk.visit(testexpr, scope);
		const isExists = subLinkType === 'EXISTS_SUBLINK' && subselect && 'SelectStmt' in subselect;
		walk.visit(isExists ? { SelectStmt: withoutIdleStar(subselect.SelectStmt) } : subselect, scope);
	},

	IndexElem({ name, expr }, scope, walk) {
		if (name) walk.found.column([name], scope);
		walk.visit(expr, scope);
	},

	ParamRef(_parameter, _scope, { found }) {
		found.facts.numberedPlaceholders++;
	},
};

/** `OPERATOR(tools.+)` runs a function of that schema. */
function addOperator(operator: Node[] = [], walk: PostgresWalk): void {
	if (operator.length < 2) return;
	const name = strings(operator);
	if (name[0] !== 'pg_catalog') walk.found.facts.functions.push(name);
}
