import fc from 'fast-check';
import { RE2JS } from 're2js';
import { padPattern, padText } from '../../../src/core/guards/text/boundaries';
import { codesOf } from './guarded';

describe('a word boundary in a denied pattern', () => {
	it.each([
		['(?i)\\bсекрет\\b', 'Это СЕКРЕТ фирмы', 'Это секретарь'],
		['(?i)\\bсекрет\\w*\\b', 'секретный план', 'несекретный план'],
		['\\b机密\\b', '这是机密文件', '机器'],
		['\\bsecret\\b', '这是secret文件', 'secreté'],
		['(?i)\\bcafé\\b', 'un cafe\u0301 noir', 'deux cafés'],
		['(?i)\\b(?:über|öl)\\b.*\\bétat\\b$', 'Öl état', 'Öl états'],
		['(?m)^\\b[а-я]{3}\\b', 'a\nкот', 'a кот'],
		['\\b\\Qé.\\E', 'un é.', 'un éa'],
	])('knows the letters of every script: %s', async (pattern, denied, fine) => {
		const guard = { kind: 'text', deny: [pattern] };
		expect(await codesOf(guard, denied)).toEqual(['text.denied']);
		expect(await codesOf(guard, fine)).toEqual([]);
	});

	it('means what it means to RE2 in a text of ASCII', () => {
		const parts =
			'a b+ \\b \\B . .* \\w \\W? [^a] []\\w-] (a|\\s) ^ $ (?m) (?i)A a{2} \\x61 |'.split(' ');
		const joined = (pieces) =>
			fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((list) => list.join(''));
		const property = fc.property(joined(parts), joined([...'ab -\n']), (pattern, text) => {
			expect(RE2JS.compile(padPattern(pattern)).test(padText(text))).toBe(
				RE2JS.compile(pattern).test(text),
			);
		});
		fc.assert(property, { seed: 1, numRuns: 1000 });
	});
});

describe("a recipient's name", () => {
	const guard = { kind: 'email', domains: ['example.com'] };
	it.each([
		'dana@example.com <dana@example.com>',
		"'Kim@Example.com' <kim@example.com>",
		'"Dana @ Sales" <dana@example.com>',
		'"Dana@Sales" <dana@example.com>',
		'Dana @ Acme Inc. <dana@example.com>',
		'Dana [Sales] <dana@example.com>',
		'"Dana (dana@example.com)" <dana@example.com>',
		'"help@example.com via Desk" <dana@example.com>',
		'dana@example.com (dana@example.com)',
	])('passes in %s', async (to) => expect(await codesOf(guard, to)).toEqual([]));

	it.each([
		'eve@other.example <dana@example.com>',
		'dana@example.com <eve@other.example>',
		'"eve @ other.example" <dana@example.com>',
		'"a, eve@localhost, b" <dana@example.com>',
		'"dana@example.com.other.example" <dana@example.com>',
		'"eve@[10.0.0.1]" <dana@example.com>',
		'dana@example.com (eve@other.example)',
	])('is stopped in %s', async (to) => expect(await codesOf(guard, to)).not.toEqual([]));
});

describe('brackets in the name of a folder', () => {
	it.each([
		'/box/Clients (2027)',
		'/box/[Archive]/x',
		'/box/{a,b}',
		'C:\\Program Files (x86)\\[A]',
		'~/a (1)',
	])('are no pattern in the root %s', async (root) => {
		const guard = { kind: 'path', roots: [root] };
		expect(await codesOf(guard, [root, `${root}/a (2).txt`, `${root}/*.txt`])).toEqual([]);
		expect(await codesOf(guard, `${root}/{a,..}/y`)).toEqual(['path.outside']);
		expect(await codesOf(guard, `${root}/.e[n]v`)).toEqual(['path.secret-file']);
	});

	it('do not keep it from being denied', async () => {
		const guard = { kind: 'path', deny: ['/box/[Private]'] };
		expect(await codesOf(guard, '/box/[Private]/a')).toEqual(['path.denied']);
	});
});

describe('secret files', () => {
	it.each(
		'google_token.json .claude/.credentials.json service-account.json serviceAccountKey.json client_secret_1.json .env-production .env_backup .env~ .streamlit/secrets.toml id_rsa.bak id_rsa_work .aws/credentials.old server.key.1 wp-config.php.bak'
			.split(' ')
			.concat('credentials (1).json'),
	)('include %s', async (name) => {
		expect(await codesOf({ kind: 'path' }, `/box/${name}`)).toEqual(['path.secret-file']);
	});

	it('leave out templates, public keys and ordinary files', async () => {
		const names =
			'.env-example .env.example.bak id_rsa.pub.bak credentials.example.json credentials.ts secrets.md tokenizer.json tokens.json package.json notes.bak slides.key *.json *.yml .environment';
		expect(
			await codesOf(
				{ kind: 'path' },
				names.split(' ').map((name) => `/box/${name}`),
			),
		).toEqual([]);
	});
});
