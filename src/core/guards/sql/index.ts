import { z } from 'zod';
import { booleanField, choiceField, choicesField, listField } from '../fields';
import { defineGuard } from '../kind';
import { isWildcard, parseNameEntry } from './rules/entries';

/** A dotted name. A `*` may stand for a whole part, in the last place only if `endsInWildcard`. */
function nameSchema(example: string, endsInWildcard: boolean) {
	const isValid = (typed: string) =>
		parseNameEntry(typed)?.every((part, index, parts) =>
			isWildcard(part)
				? endsInWildcard || index < parts.length - 1
				: part.quoted || /^[^*,()']+$/.test(part.text),
		);
	return z.string().trim().refine(isValid, `Write one name in each entry, such as ${example}.`);
}

export const sqlGuard = defineGuard({
	kind: 'sql',
	label: 'SQL',
	description: 'Limit what a query may do, and to which tables and columns',
	accepts: 'text',
	unitsPerCharacter: 1,
	exampleArgument: 'query',
	fields: {
		dialect: choiceField(
			{ label: 'Dialect', description: 'The database that runs the query' },
			[
				{ value: 'postgres', label: 'PostgreSQL' },
				{ value: 'mysql', label: 'MySQL or MariaDB' },
				{ value: 'sqlite', label: 'SQLite' },
				{ value: 'mssql', label: 'SQL Server' },
			],
			'postgres',
		),
		allow: choicesField(
			{ label: 'Allow', description: 'What the query may do' },
			[
				{ value: 'read', label: 'Read' },
				{ value: 'insert', label: 'Insert' },
				{ value: 'update', label: 'Update' },
				{ value: 'delete', label: 'Delete' },
				{ value: 'ddl', label: 'Create, Alter and Drop Tables' },
			],
			['read'],
		),
		tables: listField(
			{
				label: 'Tables',
				description: 'The only tables and views that the query may use. Leave empty for all.',
				placeholder: 'e.g. users, orders, reporting.*',
			},
			'comma',
			nameSchema('users, sales.orders or reporting.*', true),
		),
		denyColumns: listField(
			{
				label: 'Denied Columns',
				description: 'Columns that the query may not use, by name or through *',
				placeholder: 'e.g. users.password_hash',
			},
			'comma',
			nameSchema('ssn or users.password_hash', false),
		),
		functions: listField(
			{
				label: 'Further Functions',
				description: 'Functions that the query may call besides the harmless built-in ones',
				placeholder: 'e.g. order_total, reporting.*',
			},
			'comma',
			nameSchema('order_total or reporting.*, without brackets', true),
		),
		requireWhere: booleanField(
			{
				label: 'Require WHERE',
				description: 'Whether an UPDATE or DELETE needs a condition that singles out rows',
			},
			true,
		),
		verbatim: booleanField(
			{
				label: 'Sent Verbatim',
				description:
					"Whether the query reaches the database exactly as written. Leave off for n8n's own SQL nodes, which change some text.",
			},
			false,
		),
	},
	load: async (rule) => (await import('./check')).loadSqlCheck(rule),
});
