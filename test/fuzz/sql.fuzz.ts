import { constants, DatabaseSync } from 'node:sqlite';
import fc from 'fast-check';
import { DIALECTS, guardWith, ROW_CHANGES } from '../core/guards/sql/support';
import { fuzzing } from './settings';

const MARKS = [
	...'\'"`[]\\#;$@:?.,()*-/! \n\r',
	'--',
	'-- ',
	'/*',
	'*/',
	'/*!',
	"''",
	'$a(',
	'1e',
	'x',
];
const WORDS =
	'SELECT FROM WHERE IN AS WITH JOIN UNION EXISTS NOT END users secrets ssn u id 1'.split(' ');
const RULE = { tables: ['users'], denyColumns: ['users.ssn'], verbatim: true };

const piece = fc.constantFrom(...MARKS, ...WORDS.map((word) => ` ${word} `));
const pieces = (maxLength: number) => fc.array(piece, { maxLength }).map((parts) => parts.join(''));

/** The same tokens, in any case, with names quoted or not, and any gap between them. */
function respelt(query: string, quote: (name: string) => string) {
	const gap = fc.constantFrom(' ', '\n', '\t', '\r\n', '/**/', "/* ' ; */", '-- " ;\n', '  ');
	const token = (text: string) => {
		if (/^[a-z]+$/.test(text)) return fc.constantFrom(text, quote(text), text.toUpperCase());
		return /^[A-Z]+$/.test(text) ? fc.mixedCase(fc.constant(text)) : fc.constant(text);
	};
	const parts = query.split(' ').flatMap((text) => [token(text), gap]);
	return fc.tuple(...parts).map((texts) => texts.join(''));
}

describe.each(DIALECTS)('%s', (dialect) => {
	const quote = (name: string) =>
		({ mysql: `\`${name}\``, mssql: `[${name}]` })[dialect as string] ?? `"${name}"`;

	it('gives the same reasons whatever the quoting, comments, case and spacing', async () => {
		const check = await guardWith({ ...RULE, dialect, allow: ROW_CHANGES });
		const cases = [
			['SELECT id FROM users WHERE id IN ( SELECT id FROM users )', []],
			['DELETE FROM users WHERE id = 1', []],
			['SELECT 1 ; DROP TABLE users', ['sql.write', 'sql.column']],
			['DELETE FROM users WHERE id = id', ['sql.every-row']],
			['SELECT u . ssn FROM users u', ['sql.column']],
			['SELECT u . * FROM users u', ['sql.column']],
			['SELECT id FROM users UNION SELECT id FROM secrets', ['sql.table']],
			['SELECT homemade ( id ) FROM users', ['sql.function-unknown']],
		] as const;
		const examples = cases.map(([query, codes]) =>
			fc.tuple(respelt(query, quote), fc.constant(codes)),
		);
		const property = fc.property(fc.oneof(...examples), ([query, codes]) => {
			expect(check(query).map(({ code }) => code)).toEqual(codes);
		});
		fc.assert(property, fuzzing);
	});

	it('takes anything inside a string for harmless text', async () => {
		const check = await guardWith({ ...RULE, dialect });
		const property = fc.property(pieces(12), (text) => {
			fc.pre(dialect !== 'mysql' || !text.includes('\\'));
			expect(check(`SELECT '${text.replaceAll("'", "''")}' FROM users`)).toEqual([]);
		});
		fc.assert(property, fuzzing);
	});

	it('answers any text with findings, and still works afterwards', async () => {
		const check = await guardWith({ ...RULE, dialect, verbatim: false });
		const text = fc.oneof(
			fc.string({ unit: 'binary' }),
			pieces(20).map((rest) => `SELECT ${rest}`),
		);
		const property = fc.property(text, fc.nat(), (query, fresh) => {
			// The engine's own complaints would mean that a reader met a tree it did not expect.
			expect(JSON.stringify(check(query))).not.toMatch(
				/Cannot (read|destructure)|is not (a f|iter)/,
			);
			expect(check(`SELECT ${fresh}`)).toEqual([]);
		});
		fc.assert(property, fuzzing);
	});
});

it('allows nothing by which SQLite itself writes, or reads what is denied', async () => {
	const check = await guardWith({ ...RULE, dialect: 'sqlite' });
	const database = new DatabaseSync(':memory:');
	database.exec('CREATE TABLE users (id, ssn); CREATE TABLE secrets (id)');
	const { SQLITE_SELECT, SQLITE_FUNCTION, SQLITE_READ, SQLITE_OK, SQLITE_IGNORE } = constants;
	let breaches = 0;
	database.setAuthorizer((action, table, column) => {
		const isPermittedRead = action === SQLITE_READ && table !== 'secrets' && column !== 'ssn';
		if (isPermittedRead || action === SQLITE_SELECT || action === SQLITE_FUNCTION) return SQLITE_OK;
		breaches++;
		return SQLITE_IGNORE;
	});
	function breaks(query: string) {
		breaches = 0;
		try {
			database.exec(query);
		} catch {
			// The statements before a faulty one have run.
		}
		return breaches > 0;
	}

	const payload = fc.constantFrom('; DELETE FROM users;', ', ssn ', ', * ', ', 1 IN secrets ');
	const query = fc
		.tuple(pieces(3), payload, pieces(3))
		.map((parts) => `SELECT 1 ${parts.join('')} FROM users`);
	expect(breaks('SELECT ssn FROM users')).toBe(true);
	fc.assert(
		fc.property(query, (text) => check(text).length > 0 || !breaks(text)),
		fuzzing,
	);
	database.close();
});
