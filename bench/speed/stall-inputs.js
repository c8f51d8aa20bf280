// Items that are within the size limits, and as slow to check as we know how to make them.
const KB = 1024;

const fill = (piece, size) => piece.repeat(Math.floor(size / piece.length));
const calls = (count, value) =>
	Array.from({ length: count }, (_, n) => ({ name: 'tool', args: { value: value(n) } }));
const one = (value) => calls(1, () => value);
const guard = (entry) => ({ guards: [{ argument: 'value', ...entry }] });
const schema = (value, more) => ({ schema: { type: 'object', properties: { value }, ...more } });
const sql = (dialect) => guard({ kind: 'sql', dialect, allow: ['read', 'insert'] });
const shell = guard({ kind: 'shell', programs: ['cat'] });
const path = guard({ kind: 'path', roots: ['/data'] });

const loop = (n) =>
	`for a in 1 2 3 4; do cat /data/${n}/$a/{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b}*; done`;
const insert = () =>
	`INSERT INTO t (a, b, c) VALUES ${fill("(12, 'Ada Lovelace', now()), ", 200 * KB)}(1, 'a', now())`;
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
const branch = { type: 'array', items: { $ref: '#/$defs/tree' } };

/** For each name: the tool's entry in the policy, its calls or the model's text, and the reason if they are stopped. */
const INPUTS = {
	'30 KB of shell calls with loops and braces': () => [shell, calls(270, loop), 'work.exceeded'],
	'One shell command of 120 KB': () => [
		shell,
		one(fill(`cat /data/${fill('name/', 60)}a.txt; `, 120 * KB)),
	],
	'98 KB of paths with braces': () => [
		path,
		one(Array(1800).fill(`/data/${'{a,b}'.repeat(9)}`)),
		'work.exceeded',
	],
	'1 MB of SQL, PostgreSQL': () => [
		sql('postgres'),
		one(`SELECT 1${fill(',1', 1000 * KB)}`),
		'work.exceeded',
	],
	'1 MB of SQL, MySQL': () => [
		sql('mysql'),
		one(
			fill(
				'SELECT a+b, c+d FROM t WHERE a=1 AND b=2 OR c=3 AND d=4 OR e=5 AND f=6 OR g=7 AND h=8 OR i=9 AND j=0 OR k=1;',
				1000 * KB,
			),
		),
		'work.exceeded',
	],
	'The most SQL that the budget permits': () => [
		sql('postgres'),
		one(`SELECT 1${fill(',1', 300 * KB)}`),
	],
	'An INSERT of 200 KB, PostgreSQL': () => [sql('postgres'), one(insert())],
	'An INSERT of 200 KB, MySQL': () => [sql('mysql'), one(insert())],
	'SQL on which the parser backtracks': () => [
		sql('mysql'),
		one(`SELECT ${'NOT('.repeat(60)}1`),
		'sql.unreadable',
	],
	'A first query, PostgreSQL': () => [sql('postgres'), one('SELECT a FROM t WHERE b = 1')],
	'A first query, MySQL': () => [sql('mysql'), one('SELECT a FROM t WHERE b = 1')],
	'1,000 recipients with names': () => [
		guard({ kind: 'email' }),
		one(Array(1000).fill(`${fill('Ada ', 40)}<ada@example.com>`)),
	],
	'1 MB of text under a denied pattern': () => [
		guard({ kind: 'text', deny: ['(?i)\\bсекрет\\b'] }),
		one(fill('слово ', 500 * KB)),
	],
	'1 MB of digits under secrets': () => [guard({ kind: 'secrets' }), one(fill('4000 ', 1000 * KB))],
	'1 MB of digits that pass the checksum': () => [
		guard({ kind: 'secrets' }),
		one(fill('2000 2000 2000 2004 ', 1000 * KB)),
	],
	'1 MB of order numbers that could be cards': () => [
		guard({ kind: 'secrets' }),
		one(fill('order 4111111111111111, ', 1000 * KB)),
	],
	'1 MB of prose under personal-data': () => [
		guard({ kind: 'personal-data' }),
		one(fill('Order 1042 of 14 March has shipped. ', 1000 * KB)),
	],
	'10,000 values under one guard': () => [
		guard({ kind: 'url', argument: 'value[*]' }),
		one(Array(10_000).fill('https://example.com/a')),
	],
	'1 MB under a pattern in a schema': () => [
		schema({ pattern: '^(\\w+\\b ?)*$' }),
		one(fill('word ', 1000 * KB)),
	],
	'A pattern in a schema that backtracks': () => [
		schema({ pattern: '^(?=(a+)+$)' }),
		one(`${fill('a', 50)}!`),
		'schema.unusable',
	],
	'200,000 values that break a schema': () => [
		schema({ items: { type: 'string' } }),
		one(Array(200_000).fill(1)),
		'schema.invalid',
	],
	'A schema that branches at every level': () => [
		schema(branch, { $defs: { tree: { anyOf: [branch, branch] } } }),
		one(nested(40)),
		'schema.unusable',
	],
	'1 MB of tiny JSON objects in a reply': () => [
		{},
		fill('{a:1} ', 1000 * KB),
		'proposal.too-large',
	],
	'1 MB of card numbers': () => [
		guard({ kind: 'secrets' }),
		one(fill('4111111111111111, ', 1000 * KB)),
		'secrets.card-number',
	],
};

function asCase([tool, calls, reason]) {
	const item = typeof calls === 'string' ? { output: calls } : { tool_calls: calls };
	return { gate: 'tool-call', rules: { tools: [{ name: 'tool', ...tool }] }, item, reason };
}

module.exports = Object.fromEntries(
	Object.entries(INPUTS).map(([name, make]) => [name, () => asCase(make())]),
);
