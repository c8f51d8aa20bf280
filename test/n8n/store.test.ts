import { execFileSync } from 'node:child_process';
import { chownSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { generateKey } from '../../src/core/trail/keys';
import { keyringOf } from '../../src/store/keys';
import { agentGates } from '../cli/run-cli';
import { gate, sharedN8n, startPostgres, workflow } from '../support';

const privateKey = generateKey();
const [publicKey] = keyringOf({ privateKey }).publicKeys;
// As a one-line field holds it.
const pasted = privateKey.replaceAll('\n', ' ');
const refund = { action: 'refund', arguments: { amount: 5 } };
const policyJson = (tool = {}) =>
	JSON.stringify({ version: 1, tools: [{ name: 'refund', ...tool }] });

let n8n, postgres;
beforeAll(async () => ([n8n, postgres] = await Promise.all([sharedN8n(), startPostgres()])));
afterAll(() => postgres?.stop());

function publishGate(parameters, credentials = {}) {
	const all = { policySource: 'json', policyJson: policyJson(), ...parameters };
	return n8n.publish(
		workflow({ Gate: gate('enforceToolCall', all, { credentials }) }, ['Items > Gate']),
	);
}

const storeCredentials = async (database) => ({
	...(await n8n.createCredential('postgres', database)),
	...(await n8n.createCredential('agentGatesSigningKeyApi', { privateKey: pasted })),
});

/** Why the gate stopped its one call. */
async function refusalOf(published) {
	const execution = await published.run([refund]);
	expect(execution.json('Gate', 0)).toEqual([]);
	return execution.json('Gate', 2)[0].gate.reasons[0];
}

describe("a credential's test button", () => {
	async function press(type, data) {
		const saved = (await n8n.createCredential(type, data))[type];
		return n8n.request('POST', '/rest/credentials/test', { credentials: { ...saved, type, data } });
	}

	it.each([
		['agentGatesSigningKeyApi', { privateKey: pasted }, 'OK', publicKey],
		['agentGatesSigningKeyApi', { privateKey: publicKey }, 'Error', 'is a public key'],
		['agentGatesSigningKeyApi', { privateKey, retiredKeys: 'old' }, 'Error', 'A retired key'],
		['agentGatesPolicyApi', { policyJson: policyJson() }, 'OK', 'valid'],
		['agentGatesPolicyApi', { policyJson: policyJson({ rsik: 'low' }) }, 'Error', '"risk"'],
	])('of %s judges case %#', async (type, data, status, message) => {
		expect(await press(type, data)).toEqual({ status, message: expect.stringContaining(message) });
	});

	it("of n8n's Postgres credential still works, now that the gates use it too", async () => {
		expect(await press('postgres', postgres.credential)).toMatchObject({ status: 'OK' });
		const wrong = { ...postgres.credential, password: 'wrong' };
		expect(await press('postgres', wrong)).toMatchObject({ status: 'Error' });
	});
});

it('follows a policy that is kept in a credential', async () => {
	const data = { policyJson: policyJson({ decision: 'block' }) };
	const credentials = await n8n.createCredential('agentGatesPolicyApi', data);
	const published = await publishGate({ policySource: 'credential' }, credentials);
	expect((await refusalOf(published)).code).toMatch(/^tool\./);
});

describe('the PostgreSQL store', () => {
	it('allows nothing while the database is down, says why, and recovers', async () => {
		const database = await postgres.createDatabase();
		const published = await publishGate(
			{ store: 'postgres' },
			await storeCredentials(database.credential),
		);
		expect((await published.run([refund])).json('Gate')).toHaveLength(1);

		await postgres.kill();
		const refusal = await refusalOf(published).finally(() => postgres.restart());
		expect(refusal.code).toBe('store.unavailable');
		expect(refusal.message).toContain(
			'the connection was refused. Check that the server is running',
		);

		expect((await published.run([refund])).json('Gate')).toHaveLength(1);
		const { stdout } = await agentGates([
			'verify',
			'--store',
			database.url,
			'--public-key',
			publicKey,
		]);
		expect(stdout).toContain('OK: 2 records verified');
	});

	it('checks the certificate of the server, unless the credential says not to', async () => {
		const server = await startPostgres();
		try {
			const [{ data_directory: cwd }] = await server.query('SHOW data_directory');
			const { uid, gid } = statSync(cwd);
			const request =
				'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout server.key -out server.crt';
			execFileSync('openssl', request.split(' '), { cwd, stdio: 'ignore' });
			chownSync(join(cwd, 'server.key'), uid, gid);
			await server.query('ALTER SYSTEM SET ssl = on');
			await server.restart();
			const gateWith = async (setting) =>
				publishGate(
					{ store: 'postgres' },
					await storeCredentials({ ...server.credential, ...setting }),
				);

			expect((await refusalOf(await gateWith({ ssl: 'require' }))).message).toMatch(/self.signed/);
			const trusting = await gateWith({ allowUnauthorizedCerts: true });
			expect((await trusting.run([refund])).json('Gate')).toHaveLength(1);
		} finally {
			await server.stop();
		}
	});

	it.each([
		[{ ssl: 'require' }, 'does not support SSL'],
		[{ sshTunnel: true, sshHost: '127.0.0.1' }, 'SSH tunnel'],
	])('never falls back to a plain connection, given %j', async (setting, cause) => {
		const credentials = await storeCredentials({ ...postgres.credential, ...setting });
		const published = await publishGate({ store: 'postgres' }, credentials);
		expect((await refusalOf(published)).message).toContain(cause);
	});
});

it.each(['embedded', 'postgres'])(
	'lets exactly 10 of 100 concurrent executions through a limit of 10, on the %s store',
	async (store) => {
		const limited = policyJson({ limits: [{ calls: 10, perSeconds: 3600 }] });
		const credentials = store === 'postgres' ? await storeCredentials(postgres.credential) : {};
		const published = await publishGate({ store, policyJson: limited }, credentials);
		await Promise.all(Array.from({ length: 100 }, () => published.call([refund])));

		const executions = await published.executions();
		const leftBy = (output) => executions.flatMap((execution) => execution.json('Gate', output));
		expect(leftBy(0)).toHaveLength(10);
		expect(leftBy(2).map((item) => item.gate.reasons[0].code)).toEqual(
			Array(90).fill(expect.stringMatching(/^limit/)),
		);
	},
);
