import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../../package.json';
import { ROOT, run } from '../../../scripts/setup/command';
import { installPackage, packPackage } from '../../../scripts/setup/package';
import { removeFolder, temporaryFolder } from '../../support/service';

const userFolder = temporaryFolder('package');
let installed, shipped;

beforeAll(async () => {
	const tarball = await packPackage();
	installed = await installPackage(tarball, userFolder);
	const listing = await run('tar', ['-tzf', tarball]);
	shipped = listing
		.trim()
		.split('\n')
		.map((file) => path.relative('package', file));
});
afterAll(() => removeFolder(userFolder));

const sources = (pattern) => fs.globSync(pattern, { cwd: ROOT });

/** In a process of its own, because the loader needs Node's `require` and not Jest's. */
async function loadWithN8nCore() {
	const script = `
		const { PackageDirectoryLoader } = require('n8n-core');
		const loader = new PackageDirectoryLoader(process.argv[1]);
		loader.loadAll().then(() => console.log(JSON.stringify(loader.types)));`;
	// n8n lends its own modules to community packages in the same way.
	const env = { NODE_PATH: path.join(ROOT, 'node_modules'), N8N_USER_FOLDER: userFolder };
	return JSON.parse(await run(process.execPath, ['-e', script, installed], { cwd: ROOT, env }));
}

test("n8n-core's loader loads every node and credential of the source, with its icons", async () => {
	const { nodes, credentials } = await loadWithN8nCore();

	expect(nodes.map(({ name }) => name)).toEqual(
		expect.arrayContaining(['enforceToolCall', 'requireCounterPosition', 'evidenceGate']),
	);
	expect(nodes).toHaveLength(sources('nodes/**/*.node.ts').length);
	expect(credentials).toHaveLength(sources('credentials/*.credentials.ts').length);
	for (const { iconUrl } of [...nodes, ...credentials]) {
		const icons = [iconUrl.light, iconUrl.dark];
		const files = icons.map((url) => path.relative(`icons/${manifest.name}`, url));
		expect(shipped).toEqual(expect.arrayContaining(files));
	}
});

test('the package holds its entry points, and every data file of the source', () => {
	const entryPoints = [manifest.main, manifest.types, ...Object.values(manifest.bin)];
	const dataFiles = sources('{src,nodes}/**/*.json').map((file) => `dist/${file}`);

	expect([...entryPoints, ...dataFiles].filter((file) => !shipped.includes(file))).toEqual([]);
});

test('the package holds no tests, scripts or screenshots', () => {
	expect(shipped.filter((file) => /^(dist\/)?(test|scripts|bench|docs)\//.test(file))).toEqual([]);
});

test('the built code requires only what n8n installs or lends', () => {
	const lent = ['n8n-workflow', 'n8n-core', '@langchain/core'];
	const available = [...Object.keys(manifest.dependencies), ...lent];
	const required = shipped
		.filter((file) => file.endsWith('.js'))
		.map((file) => fs.readFileSync(path.join(installed, file), 'utf8'))
		.flatMap((code) => [...code.matchAll(/require\(["'](?!\.|node:)((?:@[^/]+\/)?[^/"']+)/g)])
		.map(([, name]) => name);

	expect(required).toContain('zod');
	expect(required.filter((name) => !available.includes(name))).toEqual([]);
});
