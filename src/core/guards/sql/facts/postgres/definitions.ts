import type { Node, ObjectType } from 'libpg-query';
import nodes from '../../data/postgres-nodes.json';
import type { SqlName } from '../../names';
import { Scope } from '../scope';
import { strings, tableName, type PostgresHandlers, type PostgresWalk } from './tree';

/** `ddl` covers tables and what hangs on them, but not code, privileges or whole schemas. */
const RELATIONS = new Set(nodes.relationTypes);
const TABLE_CHANGES = new Set(nodes.tableChanges);

const wordsOf = (type = '') => type.replace('OBJECT_', '').replaceAll('_', ' ');

function define(label: string) {
	return (statement: object, scope: Scope, walk: PostgresWalk) => {
		walk.found.operation('ddl', label);
		walk.visit(statement, scope);
	};
}

export const POSTGRES_DEFINITIONS: PostgresHandlers = {
	CreateStmt: define('CREATE TABLE'),
	IndexStmt: define('CREATE INDEX'),
	ViewStmt: define('CREATE VIEW'),
	CreateTableAsStmt: define('CREATE AS'),
	CreateSeqStmt: define('CREATE SEQUENCE'),
	AlterSeqStmt: define('ALTER SEQUENCE'),
	CreateEnumStmt: define('CREATE TYPE'),
	AlterEnumStmt: define('ALTER TYPE'),
	RefreshMatViewStmt: define('REFRESH MATERIALIZED VIEW'),

	CreateSchemaStmt({ schemaElts, authrole }, _scope, { found }) {
		found.operation(schemaElts || authrole ? 'other' : 'ddl', 'CREATE SCHEMA');
	},

	// As a parent, a partition or a truncated table, all of its columns are at stake.
	RangeVar: (table, _scope, walk) => walk.found.wholeTable(tableName(table)),
	PartitionCmd({ name = {}, bound }, scope, walk) {
		walk.found.wholeTable(tableName(name));
		walk.visit(bound, scope);
	},

	TruncateStmt({ relations, behavior }, scope, walk) {
		// CASCADE empties tables that the statement does not name.
		if (behavior === 'DROP_CASCADE') walk.found.operation('other', 'TRUNCATE with CASCADE');
		define('TRUNCATE')({ relations }, scope, walk);
	},

	AlterTableStmt({ relation = {}, objtype, cmds }, scope, walk) {
		if (!isRelation('ALTER', objtype, walk)) return;
		walk.found.wholeTable(tableName(relation));
		walk.visit(cmds, scope);
	},

	AlterTableCmd({ subtype = '', def }, scope, walk) {
		if (TABLE_CHANGES.has(subtype)) walk.visit(def, scope);
		else walk.found.operation('other', `ALTER TABLE (${subtype.replace('AT_', '')})`);
	},

	RenameStmt({ renameType, relation = {}, newname }, _scope, walk) {
		if (!isRelation('RENAME', renameType, walk)) return;
		walk.found.wholeTable(tableName(relation));
		const isPart = renameType === 'OBJECT_COLUMN' || renameType === 'OBJECT_TABCONSTRAINT';
		if (!isPart) walk.found.wholeTable(tableName({ ...relation, relname: newname }));
	},

	DropStmt({ removeType, objects = [] }, _scope, walk) {
		if (!isRelation('DROP', removeType, walk)) return;
		for (const object of objects) walk.found.wholeTable(nameOf(object));
	},

	CommentStmt({ objtype, object }, scope, walk) {
		if (!isRelation('COMMENT ON', objtype, walk) || !object) return;
		const isPart = objtype === 'OBJECT_COLUMN' || objtype === 'OBJECT_TABCONSTRAINT';
		walk.found.table(nameOf(object).slice(0, isPart ? -1 : undefined), scope);
	},
};

/** Records the statement, and says whether `ddl` covers it. */
function isRelation(verb: string, type: ObjectType | undefined, walk: PostgresWalk): boolean {
	const covered = RELATIONS.has(type ?? '');
	walk.found.operation(covered ? 'ddl' : 'other', `${verb} ${wordsOf(type)}`);
	return covered;
}

function nameOf(object: Node): SqlName {
	return strings('List' in object ? object.List.items : [object]);
}
