import syntax from '../../data/sqlparser.json';
import { lastPart, lower, type SqlName } from '../../names';
import { Scope } from '../scope';
import { variantOf } from './nodes';
import type { Expr, Ident, Into, ObjectName, Query, Select, Table } from './nodes';
import { noteRowArguments } from './search';
import { addSources, addTable, enterWith } from './sources';
import type { Handlers, SqlparserWalk } from './tree';

type Call = { name: ObjectName };

/** SQL Server's methods, as in `(SELECT … FOR XML …).value(…)`. Their letter case counts. */
const METHODS = new Set(syntax.mssqlMethods);

/** `place.STDistance(…)`, but not `dbo.value(…)`, which is someone's own function. */
function isBuiltInMethod(name: SqlName): boolean {
	const owner = lower(name.at(-2) ?? 'dbo');
	const isConstructor = /^geo(?:graphy|metry)$/.test(owner) && lastPart(name) === 'Point';
	return (
		isConstructor || (owner !== 'dbo' && /^ST/.test(lastPart(name)) && METHODS.has(lastPart(name)))
	);
}

export const QUERIES: Handlers = {
	Query: (query: Query, scope, walk) => enterQuery(query, scope, walk),
	Select: (select: Select, scope, walk) => enterSelect(select, new Scope(scope), walk),

	Exists({ subquery }: { subquery: Query }, scope, walk) {
		walk.visit(withoutIdleStar(subquery), scope);
	},

	/** SQLite's `x IN some_table`. */
	Table(table: Partial<Table>, scope, walk) {
		if (!table.name) return walk.found.operation('other', 'TABLE');
		addTable({ ...table, name: table.name }, new Scope(scope), walk, { everyColumn: true });
	},

	Identifier: (column: Ident, scope, walk) => walk.found.column([walk.textOf(column)], scope),
	ColumnName: (name: ObjectName, scope, walk) => walk.found.column(walk.nameOf(name), scope),
	CompoundIdentifier(parts: Ident[], scope, walk) {
		const name = parts.map((part) => walk.textOf(part));
		walk.found.column(name, scope);
		// In SQL Server, `place.Lat` can be a property of the column `place`.
		if (walk.dialect === 'mssql') walk.found.column(name.slice(0, -1), scope);
	},

	Wildcard: (_options, scope, { found }) => found.everyColumn(scope),
	QualifiedWildcard(node: ObjectName | [{ ObjectName?: ObjectName }], scope, walk) {
		const name = 'Identifier' in node[0] ? (node as ObjectName) : node[0].ObjectName;
		if (name) walk.found.everyColumn(scope, lastPart(walk.nameOf(name)));
		else walk.found.operation('other', 'An expression before .*');
	},

	Function({ name: written, ...rest }: Call, scope, walk) {
		const name = walk.nameOf(written);
		noteRowArguments(name, rest, scope, walk);
		// The methods of SQL Server's spatial values only compute.
		const isMethod = walk.dialect === 'mssql' && isBuiltInMethod(name);
		if (!isMethod) walk.found.facts.functions.push(name);
		// It may be a method of a column, as in `doc.value(…)`.
		if (name.length > 1) walk.found.column(name.slice(0, -1), scope);
		walk.visit(rest, scope);
	},

	CompoundFieldAccess({ root, access_chain }: { root: Expr; access_chain: Expr[] }, scope, walk) {
		const calls = access_chain.map(({ Dot }) => (Dot as { Function?: Call } | undefined)?.Function);
		const isMethod = (call?: Call) => call && METHODS.has(walk.nameOf(call.name).join('.'));
		if (walk.dialect !== 'mssql' || !calls.every(isMethod)) {
			return walk.found.operation('other', 'A dot after an expression');
		}
		walk.visit([root, calls.map((call) => ({ ...call, name: [] }))], scope);
	},

	Output(clause: { into_table?: Into }, scope, walk) {
		const { into_table, ...rest } = clause;
		if (into_table) addInto(into_table, 'insert', 'OUTPUT INTO', walk);
		walk.visit(rest, scope);
	},
};

/** `trailing` holds the ORDER BY of the brackets around it, which can name its columns. */
function enterQuery(query: Query, outer: Scope, walk: SqlparserWalk, trailing?: unknown): void {
	const { with: ctes, body, locks, ...rest } = query;
	const visible = enterWith(ctes, outer, walk);
	if (locks.length > 0 && !walk.onlyPlans) walk.found.operation('lock', 'FOR UPDATE or FOR SHARE');
	if (body.Query) return enterQuery(body.Query, visible, walk, [rest, trailing]);

	const scope = new Scope(visible);
	walk.visit([rest, trailing], scope);
	if (body.Select) return enterSelect(body.Select, scope, walk);
	// After WITH, a change is wrapped in its kind twice.
	const [kind, content] = variantOf(body);
	walk.visit(kind in Object(content) ? content : body, visible);
}

function enterSelect({ from, into, ...rest }: Select, scope: Scope, walk: SqlparserWalk): void {
	addSources(from, scope, walk);
	if (into) addInto(into, 'ddl', 'SELECT INTO', walk);
	walk.visit(rest, scope);
}

function addInto({ targets }: Into, kind: 'insert' | 'ddl', label: string, walk: SqlparserWalk) {
	for (const target of targets) {
		const [form, content] = variantOf(target);
		const parts =
			form === 'Function' ? (content as Call).name.map((it) => it.Identifier) : [content].flat();
		const isName = ['Function', 'Identifier', 'CompoundIdentifier'].includes(form);
		walk.found.operation(isName ? kind : 'other', label);
		if (!isName) continue;
		const name = (parts as Ident[]).map((part) => walk.textOf(part));
		walk.found.table(name, new Scope(), { everyColumn: kind === 'insert' });
	}
}

/** `EXISTS (SELECT * …)` looks at no column, unless something sorts or compares the rows. */
function withoutIdleStar(query: Query): Query {
	const select = query.body.Select;
	if (!select || select.distinct || select.group_by.Expressions?.[0].length !== 0) return query;
	if (query.order_by || select.having) return query;
	const projection = select.projection.filter((it) => !it.Wildcard && !it.QualifiedWildcard);
	return { ...query, body: { Select: { ...select, projection } } };
}
