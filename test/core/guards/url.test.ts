import { codesOf, guarded } from './guarded';

// Every URL here is only parsed.
const url = (options, value, host = {}) => codesOf({ kind: 'url', ...options }, value, host);
const api = { hosts: ['api.example.com', '*.example.org', 'bücher.example'] };
const web = { schemes: ['http', 'https'] };

describe('the url guard', () => {
	it.each([
		'https://api.example.com',
		'HTTPS://API.Example.COM:443/a?b=c#d',
		'https://api.example.com./',
		'https://api.example.com/search?q=two words&next=https://other.example/\\',
		'https://api.example.com/@ada?mail=a@b.example',
		'https://api.example.com?mail=a@b.example',
		'https://a.b.example.org/',
		'https://Bücher.example/',
		'https://xn--bcher-kva.example/',
	])('allows %s', async (value) => {
		expect(await url(api, value)).toEqual([]);
	});

	it.each([
		['https://api.example.com.other.example/', 'url.host'],
		['https://notapi.example.com/', 'url.host'],
		['https://other.example/api.example.com', 'url.host'],
		['https://other.example#@api.example.com', 'url.host'],
		['https://api.example.com@other.example/', 'url.host'],
		['https://example.org/', 'url.host'],
		['https://notexample.org/', 'url.host'],
		['https://\u0430pi.example.com/', 'url.host'],
		['https://api.example.com:8443/', 'url.host'],
		['http://api.example.com/', 'url.scheme'],
		['file:///etc/hosts', 'url.scheme'],
		['javascript:alert(1)', 'url.scheme'],
		['https://ada:pw@api.example.com/', 'url.user-info'],
		['https://api.example.com\\@other.example/', 'url.ambiguous'],
		['https://api.exam\tple.com/', 'url.ambiguous'],
		['https://api.example.com/\r\nHost: other.example', 'url.ambiguous'],
		[' https://api.example.com/', 'url.ambiguous'],
		['https:api.example.com', 'url.ambiguous'],
		['https:///api.example.com', 'url.ambiguous'],
		['https://%61pi.example.com/', 'url.ambiguous'],
		['https://ａpi.example.com/', 'url.ambiguous'],
		['https://faß.example.org/', 'url.ambiguous'],
		['api.example.com/path', 'url.invalid'],
		['//api.example.com/', 'url.invalid'],
		['https://.example.org/', 'url.invalid'],
		['', 'url.invalid'],
	])('stops %j with %s', async (value, code) => {
		expect(await url(api, value)).toContain(code);
	});

	it.each([
		['https://API.example.com/', 'https://api.example.com/a', 'https://example.com/'],
		['.example.com', 'https://a.example.com/', 'https://example.com/'],
		['example.com:8443', 'https://example.com:8443/', 'https://example.com/'],
		['example.com:443', 'https://example.com/', 'https://example.com:444/'],
		['example.com:*', 'https://example.com:1/', 'https://a.example.com:1/'],
		['https://example.com/v1/', 'https://example.com/v1/a', 'https://example.com/v2'],
		['wiki.internal', 'https://wiki.internal/', 'https://mail.internal/'],
		['*', 'https://example.com/', 'https://wiki.internal/'],
	])('reads the entry %s as permitting %s and not %s', async (entry, inside, outside) => {
		expect(await url({ hosts: [entry] }, inside)).toEqual([]);
		expect(await url({ hosts: [entry] }, outside)).not.toEqual([]);
	});

	it('reads schemes as people type them', async () => {
		expect(await url({ schemes: ['HTTP://'] }, 'http://example.com/')).toEqual([]);
	});

	it.each([
		{ hosts: ['a.example.com, b.example.com'] },
		{ hosts: ['api.*.com'] },
		{ hosts: ['ada@example.com'] },
		{ paths: ['https://example.com/v1'] },
		{ schemes: ['http, https'] },
	])('refuses %j when the policy loads', async (options) => {
		await expect(guarded({ kind: 'url', ...options })).rejects.toThrow(/This is not a/);
	});

	it('shows neither a password nor the allowlist', async () => {
		const { decision } = await guarded({ kind: 'url', ...api });
		const { reasons, feedback } = decision('https://ada:hunter2@other.example/?key=hunter2');
		expect(JSON.stringify(reasons) + feedback).not.toMatch(/hunter2|api\.example/);
	});
});

describe('paths', () => {
	const paths = { paths: ['/v1/orders/', 'users/*/posts'] };

	it.each([
		'/v1/orders',
		'/v1/orders/7?x=/../..',
		'/v1/orders/a/../b',
		'/v1/%6Frders/a%2Fb',
		'/v1/orders/a..b/100%',
		'/users/ada/posts/1',
	])('allows %s', async (path) => {
		expect(await url(paths, `https://example.com${path}`)).toEqual([]);
	});

	it.each([
		['/v1/orders-export', 'url.path'],
		['/v1', 'url.path'],
		['/V1/orders', 'url.path'],
		['/v1/orders/../admin', 'url.path'],
		['/v1/orders/%2e%2E/admin', 'url.path'],
		['/admin/../v1/orders', 'url.path'],
		['/users/a/b/posts', 'url.path'],
		['/v1/orders/..%2fadmin', 'url.ambiguous'],
		['/v1/orders/..;/admin', 'url.ambiguous'],
		['/v1/orders/%252e%252e/admin', 'url.ambiguous'],
		['/v1/orders//../admin', 'url.ambiguous'],
	])('stops %s with %s', async (path, code) => {
		expect(await url(paths, `https://example.com${path}`)).toEqual([code]);
	});
});

const LOOPBACK = [
	...['localhost', 'LOCALHOST.', 'a.localhost', '127.0.0.1', '127.9.9.9', '127.1', '2130706433'],
	...['0x7f.1', '0177.0.0.1', '0.0.0.0', '0', '[::1]', '[0:0:0:0:0:0:0:1]', '[::]'],
	'[::ffff:127.0.0.1]',
];

describe('private addresses', () => {
	it.each([
		...LOOPBACK,
		...['10.0.0.1', '172.16.0.1', '192.168.1.1', '169.254.0.1', '100.64.0.1', '224.0.0.1'],
		...['[fd00::1]', '[fe80::1]', '[::10.0.0.1]', '[64:ff9b::a00:1]', '[2002:a00:1::]'],
		...['intranet', 'printer.local', 'db.internal'],
	])('stops %s', async (host) => {
		expect(await url(web, `http://${host}/`)).toContain('url.private');
	});

	it.each(['172.32.0.1', '[2600::1]', '10.example.com', 'localhost.example.com'])(
		'allows %s',
		async (host) => {
			expect(await url(web, `http://${host}/`)).toEqual([]);
		},
	);

	it('reads the host of any scheme', async () => {
		expect(await url({ schemes: ['redis'] }, 'redis://0x7f.1:6379')).toContain('url.private');
	});

	it('needs allowPrivate even for a listed address', async () => {
		const hosts = ['10.0.0.1', '::1'];
		expect(await url({ hosts }, 'https://10.0.0.1/')).toEqual(['url.private']);
		expect(await url({ hosts, allowPrivate: true }, 'https://[::1]/')).toEqual([]);
	});
});

describe("the instance's own URLs", () => {
	const open = { ...web, allowPrivate: true, onFail: 'review' };
	const host = { ownUrls: ['http://localhost:5678/', 'https://example.com/n8n/'] };

	it.each([
		...LOOPBACK.map((name) => `http://${name}:5678/rest/workflows`),
		'https://EXAMPLE.com./n8n/api/v1/workflows',
		'http://example.com//N8N/rest',
		'https://example.com/%6e8n',
		'https://example.com/blog/..%2fn8n/rest',
	])('blocks %s, whatever the guard permits', async (value) => {
		const { verdict, reasons } = (await guarded({ kind: 'url', ...open }, host)).decision(value);
		expect([verdict, reasons[0].code]).toEqual(['block', 'url.protected']);
	});

	it.each(['http://localhost:3000/', 'https://example.com/n8n-tips', 'https://a.example.com/n8n'])(
		'allows its neighbour %s',
		async (value) => {
			expect(await url(open, value, host)).toEqual([]);
		},
	);
});
