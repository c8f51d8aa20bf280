import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'sql.unreadable': {
		verdict: 'block',
		meaning: 'The text is not SQL of this dialect that the guard can read, or it is past a limit.',
		feedback:
			'The query could not be read. Check its syntax, keep it simple, and separate statements with semicolons.',
	},
	'sql.ambiguous': {
		verdict: 'block',
		meaning: "The text's meaning depends on the server's version or settings.",
		feedback:
			'The query can be read in two ways. Leave out comments, double a quote rather than escape it, and put a space after each number.',
	},
	'sql.write': {
		verdict: 'block',
		meaning: 'The query changes data or the schema in a way that `allow` does not list.',
		feedback: 'The query would make a kind of change that this tool may not make.',
	},
	'sql.read': {
		verdict: 'block',
		meaning: 'The query reads data, and `allow` does not list `read`.',
		feedback: 'The query would read data, which this tool may not do.',
	},
	'sql.lock': {
		verdict: 'block',
		meaning: 'The query locks rows, and `allow` lists neither `update` nor `delete`.',
		feedback: 'The query would lock rows. Leave out the locking clause.',
	},
	'sql.statement': {
		verdict: 'block',
		meaning: 'No value of `allow` covers the statement: `CALL`, `SET` or `GRANT`, for example.',
		feedback: 'The query has a kind of statement that this tool never runs.',
	},
	'sql.outside': {
		verdict: 'block',
		firm: true,
		meaning: 'The query reaches a file, a program or another server, or runs SQL held in a value.',
		feedback: "The query would reach beyond the database's tables. Query tables directly.",
	},
	'sql.every-row': {
		verdict: 'block',
		meaning: 'An `UPDATE` or `DELETE` has no condition, or one that singles out no rows.',
		feedback: 'The query could change every row. Add a WHERE clause that names the rows.',
	},
	'sql.table': {
		verdict: 'block',
		meaning: 'The query uses a table that `tables` does not list.',
		feedback: 'The query uses a table that this tool may not use.',
	},
	'sql.sensitive-table': {
		verdict: 'review',
		meaning: "The query uses a system table that holds passwords or other tables' values.",
		feedback: 'The query uses a sensitive system table.',
	},
	'sql.protected': {
		verdict: 'block',
		firm: true,
		meaning: "The query uses a table of the gates' own store.",
		feedback: 'The query uses a table that this tool may not use.',
	},
	'sql.column': {
		verdict: 'block',
		meaning: 'The query uses a column in `denyColumns`, by name or as part of a whole row.',
		feedback:
			'The query may use a restricted column. Name only the columns that you need, each with its table, and do not use *.',
	},
	'sql.function-effect': {
		verdict: 'block',
		meaning: 'The query calls a built-in function that changes state, takes a lock or waits.',
		feedback: 'The query calls a function that has side effects. Leave it out.',
	},
	'sql.function-unknown': {
		verdict: 'review',
		meaning: 'The query calls a function that is neither a harmless built-in nor in `functions`.',
		feedback: 'The query calls a function that is not known. Use built-in functions.',
	},
	'sql.rewritten': {
		verdict: 'block',
		firm: true,
		meaning: "n8n's SQL nodes would change the text before they send it, and `verbatim` is off.",
		feedback: 'The query has characters that would be changed on the way to the database.',
	},
});
