import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathGuard } from '../../../../src/core/guards/path';
import { describeHost } from '../../../../src/store/host';

const HOST = {
	protectedPaths: ['/home/node/.n8n', '/srv/gates/policy.json'],
	ownUrls: [],
	home: '/home/node',
	workingFolder: '/srv/app',
};

async function codes(options, path, host = HOST) {
	return (await pathGuard.load(options))(path, host).map(({ code }) => code);
}

describe('roots', () => {
	const options = { roots: ['/data/out/', 'C:\\Reports', '~/files/**', '\\\\nas\\share\\in'] };

	it.each([
		'/data/out',
		'/data/out/a/../b.txt',
		'//data/./out//a..b/..c',
		'/data/out/report (1) [final] {x}.pdf',
		'/data/out/**/*.{csv,json}',
		'/data/out/*',
		'/data/out/100% A | B.txt',
		'c:/reports/Q1.xlsx',
		'\\\\?\\C:\\Reports\\a.txt',
		'\\\\NAS\\share\\in\\a.txt',
		'~/files/a.txt',
		'/home/node/files/a.txt',
	])('allows %s', async (path) => expect(await codes(options, path)).toEqual([]));

	it.each([
		'/data/outbox/a',
		'/data/OUT/a',
		'/data/out/..',
		'/data/out/../../tmp/a',
		'/data/out/..\\..\\tmp\\a',
		'/data/out\\a',
		'/data/out/%2e%2e/a',
		'/data/out/%252e%252e%252fa',
		'/data/out/{a,..}/b',
		'/data/out/.?/b',
		'/data/out/**/../b',
		'/data/out*/a',
		'C:\\Reports\\..\\a',
		'C:\\Reports\\.. \\a',
		'C:\\Reports2\\a',
		'D:\\Reports\\a',
		'\\\\other\\share\\in\\a',
		'~/a',
		'~root/files/a',
	])('refuses %s', async (path) => expect(await codes(options, path)).toEqual(['path.outside']));

	it('refuses a relative path unless a root is relative', async () => {
		expect(await codes({ roots: ['/srv/app'] }, 'a.txt')).toEqual(['path.relative']);
		expect(await codes({ roots: ['.'] }, 'notes/a.txt')).toEqual([]);
		expect(await codes({ roots: ['.'] }, 'notes/../../a.txt')).toEqual(['path.outside']);
		expect(await codes({ roots: ['.'] }, '/srv/app/a.txt')).toEqual(['path.outside']);
	});

	it('checks every path of a list', async () => {
		expect(await codes(options, ['/data/out/a', '/tmp/b'])).toEqual(['path.outside']);
	});

	it('takes no wildcard in the middle of a root', () => {
		expect(pathGuard.fields.roots.schema.safeParse(['/home/*/out']).success).toBe(false);
	});
});

it.each([
	'',
	' ',
	'/a\0.txt',
	'/a\n',
	'/a%00',
	'file:///a',
	'C:\\a\\NUL.txt',
	'/(a|.env)',
	'a'.repeat(5000),
	'{a,b}'.repeat(20),
])('refuses a text that is no usable path (%#)', async (path) =>
	expect(await codes({}, path)).toEqual(['path.invalid']),
);

describe('secret files', () => {
	it.each([
		'.env',
		'/app/.ENV.production',
		'/app/.env ',
		'/app/.e*',
		'/app/.e\\nv',
		'/app/[.]env',
		'/app/(.env)',
		'/app/**/.env',
		'/app/id_*',
		'C:\\app\\.env.',
		'C:\\app\\.env::$DATA',
		'~/.ssh/deploy',
		'/root/.aws/*',
		'/etc/passwd',
		'/etc/*',
		'../../../../../etc/shadow',
		'/proc/1/environ',
	])('refuses %s', async (path) => expect(await codes({}, path)).toEqual(['path.secret-file']));

	it.each([
		'.env.example',
		'.env/lib/site.py',
		'~/.ssh/id_rsa.pub',
		'/app/environment.ts',
		'/app/*.json',
		'/app/report*',
		'/app/**',
		'/app/etc/passwd',
		'/etc/hosts',
		'~/.n8n-files/a.txt',
	])('allows %s', async (path) => expect(await codes({}, path)).toEqual([]));
});

describe('deny', () => {
	const options = {
		deny: ['*.{sqlite,db}', '/data/private', 'build/cache', '~/mail', '/logs/**/raw'],
	};

	it.each([
		'/a/b.SQLite',
		'/a/*',
		'/data/private/a',
		'/x/build/cache/a',
		'/home/node/mail/a',
		'/logs/a/b/raw/c',
	])('refuses %s', async (path) => expect(await codes(options, path)).toEqual(['path.denied']));

	it.each(['/a/b.sqlite.md', '/a/*.txt', '/data/private2', '/data', '/x/build/a'])(
		'allows %s',
		async (path) => expect(await codes(options, path)).toEqual([]),
	);
});

it.each([
	'~/.n8n/config',
	'/home/*/.n8*/config',
	'.n8n/config',
	'/srv/gates/*.json',
	'/srv/**',
	'../gates/policy.json',
])('firmly protects %s, even inside a root', async (path) => {
	const check = await pathGuard.load({ roots: ['/', '.', '..'] });
	expect(check(path, HOST)).toMatchObject([{ code: 'path.protected', firm: true }]);
});

describe('symbolic links', () => {
	const folder = mkdtempSync(join(tmpdir(), 'path-'));
	mkdirSync(`${folder}/out/sub`, { recursive: true });
	mkdirSync(`${folder}/other`);
	symlinkSync('../other', `${folder}/out/away`);
	symlinkSync('../other/new', `${folder}/out/dangling`);
	symlinkSync('sub', `${folder}/out/near`);
	symlinkSync('.env', `${folder}/out/notes`);
	symlinkSync('out', `${folder}/alias`);
	afterAll(() => rmSync(folder, { recursive: true }));

	it.each([
		['alias/near/new.txt', []],
		['out/a.txt', []],
		['out/away/a.txt', ['path.outside']],
		['out/away/*.txt', ['path.outside']],
		['out/away/../a.txt', ['path.outside']],
		['out/dangling', ['path.outside']],
		['out/notes', ['path.secret-file']],
	])('judges %s by where it leads', async (path, expected) => {
		const options = { roots: [`${folder}/alias`] };
		expect(await codes(options, `${folder}/${path}`, describeHost())).toEqual(expected);
	});
});
