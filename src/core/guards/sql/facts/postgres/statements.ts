import type {
	MergeWhenClause,
	Node,
	RangeVar,
	ReturningClause,
	SelectStmt,
	WithClause,
} from 'libpg-query';
import { narrows, negateIf } from '../condition';
import { Scope } from '../scope';
import { postgresCondition } from './conditions';
import { addFromItems, enterWithClause } from './sources';
import { tableName, type PostgresHandlers, type PostgresWalk } from './tree';

interface Change {
	relation?: RangeVar;
	withClause?: WithClause;
	returningClause?: ReturningClause;
}

export const STATEMENTS: PostgresHandlers = {
	SelectStmt({ withClause, fromClause = [], intoClause, larg, rarg, ...rest }, outer, walk) {
		const visible = enterWithClause(withClause, outer, walk);
		for (const side of [larg, rarg]) if (side) walk.visit({ SelectStmt: side }, visible);
		const scope = new Scope(visible);
		addFromItems(fromClause, scope, walk);
		walk.visit(rest, scope);
		if (intoClause) {
			walk.found.operation('ddl', 'SELECT INTO');
			walk.visit(intoClause, new Scope());
		}
	},

	LockingClause(_clause, _scope, walk) {
		if (!walk.onlyPlans) walk.found.operation('lock', 'FOR UPDATE or FOR SHARE');
	},

	InsertStmt({ cols, selectStmt, onConflictClause, ...change }, outer, walk) {
		const scope = enterChange(change, outer, walk, selectStmt !== undefined && !cols);
		walk.change('insert', 'INSERT');
		assign(cols, change, scope, walk);
		walk.visit(selectStmt, scope.parent ?? scope);
		if (!onConflictClause) return;
		const { action, targetList, ...rest } = onConflictClause;
		if (action === 'ONCONFLICT_UPDATE') walk.change('update', 'ON CONFLICT DO UPDATE');
		assign(targetList, change, scope, walk);
		walk.visit(rest, scope);
	},

	UpdateStmt({ targetList, whereClause, fromClause = [], ...change }, outer, walk) {
		const scope = enterChange(change, outer, walk);
		walk.change('update', 'UPDATE', postgresCondition(whereClause, targetOf(change)));
		assign(targetList, change, scope, walk);
		addFromItems(fromClause, scope, walk);
		walk.visit(whereClause, scope);
	},

	DeleteStmt({ whereClause, usingClause = [], ...change }, outer, walk) {
		const scope = enterChange(change, outer, walk);
		walk.change('delete', 'DELETE', postgresCondition(whereClause, targetOf(change)));
		addFromItems(usingClause, scope, walk);
		walk.visit(whereClause, scope);
	},

	MergeStmt({ sourceRelation, joinCondition, mergeWhenClauses = [], ...change }, outer, walk) {
		const clauses = mergeWhenClauses.flatMap((clause): MergeWhenClause[] =>
			'MergeWhenClause' in clause ? [clause.MergeWhenClause] : [],
		);
		const byPosition = clauses.some(({ values, targetList }) => values && !targetList);
		const scope = enterChange(change, outer, walk, byPosition);
		const on = postgresCondition(joinCondition, targetOf(change));
		const [matched, unmatched] = [false, true].map((negated) => narrows(negateIf(negated, on)));
		addFromItems([sourceRelation], scope, walk);
		walk.visit(joinCondition, scope);

		for (const { commandType, matchKind, targetList, condition, values } of clauses) {
			const isNarrow = matchKind === 'MERGE_WHEN_MATCHED' ? matched : unmatched;
			const rows = isNarrow ? undefined : postgresCondition(condition, targetOf(change));
			if (commandType === 'CMD_INSERT') walk.change('insert', 'MERGE with INSERT');
			else if (commandType === 'CMD_DELETE') walk.change('delete', 'MERGE with DELETE', rows);
			else if (commandType === 'CMD_UPDATE') walk.change('update', 'MERGE with UPDATE', rows);
			assign(targetList, change, scope, walk);
			walk.visit([condition, values], scope);
		}
		if (clauses.every(({ commandType }) => commandType === 'CMD_NOTHING')) {
			walk.change('update', 'MERGE');
		}
	},

	ExplainStmt({ query, options = [] }, scope, walk) {
		walk.onlyPlans = !options.some((it) => 'DefElem' in it && it.DefElem.defname === 'analyze');
		walk.found.operation('read', 'EXPLAIN');
		walk.visit(query, scope);
	},

	VariableShowStmt: (_statement, _scope, { found }) => found.operation('read', 'SHOW'),
	LoadStmt: (_statement, _scope, { found }) => found.operation('outside', 'LOAD'),
	DoStmt: (_statement, _scope, { found }) => found.operation('outside', 'DO'),
	CopyStmt: ({ filename }, _scope, { found }) =>
		found.operation(filename === undefined ? 'other' : 'outside', 'COPY'),
	TransactionStmt: ({ kind = '' }, _scope, { found }) =>
		found.operation('other', kind.replace('TRANS_STMT_', '').replace('_', ' ')),
};

/** `EXISTS (SELECT * ...)` looks at no column, unless something sorts or compares the rows. */
export function withoutIdleStar(select: SelectStmt): SelectStmt {
	if (select.distinctClause || select.groupClause || select.sortClause) return select;
	const isStar = (target: Node) => {
		const value = 'ResTarget' in target ? target.ResTarget.val : undefined;
		return value && 'ColumnRef' in value && value.ColumnRef.fields?.some((it) => 'A_Star' in it);
	};
	return { ...select, targetList: select.targetList?.filter((target) => !isStar(target)) };
}

function targetOf({ relation }: Change): string {
	return relation?.alias?.aliasname ?? relation?.relname ?? '';
}

/** The target of a change is always a real table, even if a CTE has its name. */
function enterChange(change: Change, outer: Scope, walk: PostgresWalk, everyColumn = false): Scope {
	const { relation = {}, withClause, returningClause = {} } = change;
	const scope = new Scope(enterWithClause(withClause, outer, walk));
	const renamed = (returningClause.options ?? []).map((option) =>
		'ReturningOption' in option ? option.ReturningOption.value : undefined,
	);
	const aliases = [targetOf(change), 'excluded', 'old', 'new', ...renamed];
	walk.found.table(tableName(relation), scope, { aliases, everyColumn });
	walk.visit(returningClause.exprs, scope);
	return scope;
}

function assign(targets: Node[] = [], change: Change, scope: Scope, walk: PostgresWalk): void {
	for (const target of targets) {
		if ('ResTarget' in target) {
			walk.found.column([targetOf(change), target.ResTarget.name ?? ''], scope);
		}
		walk.visit(target, scope);
	}
}
