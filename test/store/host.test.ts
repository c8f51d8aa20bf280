import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeHost, embeddedStoreFolder, n8nFolder } from '../../src/store/host';

afterEach(() => jest.restoreAllMocks());
const setEnvironment = (variables) => jest.replaceProperty(process, 'env', variables);

describe("n8n's folder", () => {
	it('follows N8N_USER_FOLDER, and holds the embedded store', () => {
		setEnvironment({ N8N_USER_FOLDER: '/srv/n8n', HOME: '/home/node' });
		expect(n8nFolder()).toBe('/srv/n8n/.n8n');
		expect(embeddedStoreFolder()).toBe('/srv/n8n/.n8n/agent-gates');
	});

	it('is in the home folder otherwise', () => {
		setEnvironment({ HOME: '/home/node' });
		expect(n8nFolder()).toBe('/home/node/.n8n');
	});
});

describe('describeHost', () => {
	it("protects n8n's folder, a database and a key kept elsewhere, and the given paths", () => {
		setEnvironment({ HOME: '/h', DB_SQLITE_DATABASE: '/db/n', N8N_ENCRYPTION_KEY_FILE: '/k' });
		expect(describeHost({ protectedPaths: ['policy.json'] }).protectedPaths).toEqual(
			expect.arrayContaining([
				'/h/.n8n',
				'/db/n',
				'/db/n-wal',
				'/k',
				join(process.cwd(), 'policy.json'),
			]),
		);
	});

	it('knows no URL unless one is set', () => {
		setEnvironment({ WEBHOOK_URL: '' });
		expect(describeHost().ownUrls).toEqual([]);
	});

	it("reads the instance's URLs from n8n's variables", () => {
		setEnvironment({ WEBHOOK_URL: '"https://hooks.example.com/"', N8N_PORT: '8080' });
		expect(describeHost({ ownUrls: ['https://n8n.example.com'] }).ownUrls).toEqual([
			'https://hooks.example.com/',
			'http://localhost:8080/',
			'https://n8n.example.com',
		]);
	});
});

describe('realPath', () => {
	const folder = realpathSync(mkdtempSync(join(tmpdir(), 'host-')));
	mkdirSync(`${folder}/a/b`, { recursive: true });
	symlinkSync('a/b', `${folder}/link`);
	symlinkSync(`${folder}/a/new`, `${folder}/dangling`);
	symlinkSync('loop', `${folder}/loop`);
	afterAll(() => rmSync(folder, { recursive: true }));

	it.each([
		['link/new/file', 'a/b/new/file'],
		['link/../file', 'a/file'],
		['dangling', 'a/new'],
		['missing/../link', 'a/b'],
		['loop/file', 'loop/file'],
	])('resolves %s to %s', (path, real) => {
		expect(describeHost().realPath(`${folder}/${path}`)).toBe(`${folder}/${real}`);
	});
});
