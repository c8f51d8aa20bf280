import syntax from '../../data/sqlparser.json';
import { lower } from '../../names';
import { Scope } from '../scope';
import { variantOf, type Ident, type ObjectName } from './nodes';
import type { Handlers, SqlparserWalk } from './tree';

interface TableOption {
	key: Ident | ObjectName;
	name?: Ident;
}
type Rename = { old_name: ObjectName; new_name: ObjectName };

/** Other options and engines can tie a table to a file, a server or further tables. */
const TABLE_OPTIONS = new Set(syntax.tableOptions);

function create(label: string) {
	return ({ name, ...rest }: { name: ObjectName }, scope: Scope, walk: SqlparserWalk) => {
		walk.found.operation('ddl', label);
		walk.found.table(walk.nameOf(name), new Scope());
		walk.visit(rest, scope);
	};
}

export const DEFINITIONS: Handlers = {
	CreateView: create('CREATE VIEW'),

	CreateTable(node: { name: ObjectName; like?: object; table_options: unknown }, scope, walk) {
		const { like, table_options, ...rest } = node;
		create('CREATE TABLE')(rest, scope, walk);
		if (like) walk.found.wholeTable(walk.nameOf((variantOf(like)[1] as { name: ObjectName }).name));
		const [, options = []] = variantOf(table_options);
		if (!(options as unknown[]).every(isPlainOption)) {
			walk.found.operation('other', 'CREATE TABLE with this engine or option');
		}
	},

	CreateIndex({ table_name, ...rest }: { table_name: ObjectName }, scope, walk) {
		walk.found.operation('ddl', 'CREATE INDEX');
		walk.found.table(walk.nameOf(table_name), scope);
		walk.visit(rest, scope);
	},

	ForeignKey({ foreign_table }: { foreign_table: ObjectName }, _scope, walk) {
		walk.found.table(walk.nameOf(foreign_table), new Scope());
	},

	AlterTable({ name, operations }: { name: ObjectName; operations: unknown[] }, scope, walk) {
		walk.found.operation('ddl', 'ALTER TABLE');
		walk.found.wholeTable(walk.nameOf(name));
		walk.visit(operations, scope);
	},

	/** A statement of its own, or a part of ALTER TABLE. */
	RenameTable(node: Rename[] | { table_name: object }, _scope, walk) {
		walk.found.operation('ddl', 'RENAME TABLE');
		const names = Array.isArray(node)
			? node.flatMap(({ old_name, new_name }) => [old_name, new_name])
			: [variantOf(node.table_name)[1] as ObjectName];
		for (const name of names) walk.found.wholeTable(walk.nameOf(name));
	},

	Drop(node: { object_type: string; names: ObjectName[]; table?: ObjectName }, _scope, walk) {
		walk.found.operation('ddl', `DROP ${node.object_type.toUpperCase()}`);
		for (const name of node.table ? [node.table] : node.names)
			walk.found.wholeTable(walk.nameOf(name));
	},

	Truncate({ table_names }: { table_names: Array<{ name: ObjectName }> }, _scope, walk) {
		walk.found.operation('ddl', 'TRUNCATE');
		for (const { name } of table_names) walk.found.wholeTable(walk.nameOf(name));
	},
};

function isPlainOption(option: unknown): boolean {
	const [kind, content] = variantOf(option);
	if (kind === 'Comment') return true;
	const { key, name } = content as Partial<TableOption>;
	const word = Array.isArray(key) ? key[0].Identifier : key;
	return TABLE_OPTIONS.has(lower(name ? `${word?.value}=${name.value}` : (word?.value ?? '')));
}
