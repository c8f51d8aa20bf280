import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, run } from '../../../scripts/setup/command';
import { packPackage } from '../../../scripts/setup/package';
import { gate, startN8n, workflow } from '../../support';

const GIT_INSTALL_TIMEOUT = 900_000;

/** The manual install of n8n's documentation: npm, in n8n's `nodes` folder. */
const npmInstall = (args) => (userFolder) => {
	const cwd = path.join(userFolder, '.n8n/nodes');
	fs.mkdirSync(cwd, { recursive: true });
	// `npm test` passes this checkout's .npmrc on in the environment, and a user has none of that.
	const env = {
		...process.env,
		npm_config_ignore_scripts: undefined,
		npm_config_local_prefix: undefined,
	};
	return run('npm', ['install', '--prefix', cwd, ...args], { cwd, env });
};

async function verdictsAfter(install) {
	const n8n = await startN8n({ install });
	try {
		const guards = [{ kind: 'sql', argument: 'query', dialect: 'postgres' }];
		const policyJson = JSON.stringify({ version: 1, tools: [{ name: 'sql', guards }] });
		const nodes = { Gate: gate('enforceToolCall', { policySource: 'json', policyJson }) };
		const flow = await n8n.publish(workflow(nodes, ['Items > Gate']));
		const queries = ['SELECT 1', 'DELETE FROM users'];
		const execution = await flow.run(queries.map((query) => ({ name: 'sql', args: { query } })));
		return execution.json('Gate', 3).map(({ verdict }) => verdict);
	} finally {
		await n8n.stop();
	}
}

test('a gate decides after npm has installed the tarball without scripts', async () => {
	const install = npmInstall(['--ignore-scripts', await packPackage()]);

	expect(await verdictsAfter(install)).toEqual(['allow', 'block']);
});

const testInGitCheckout = fs.existsSync(path.join(ROOT, '.git')) ? test : test.skip;

testInGitCheckout(
	'a gate decides after npm has installed the last commit from a git URL',
	async () => {
		const commit = (await run('git', ['rev-parse', 'HEAD'], { cwd: ROOT })).trim();
		const install = npmInstall([`git+${pathToFileURL(ROOT)}#${commit}`]);

		expect(await verdictsAfter(install)).toEqual(['allow', 'block']);
	},
	GIT_INSTALL_TIMEOUT,
);
