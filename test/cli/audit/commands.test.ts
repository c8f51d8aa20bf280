import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { generateKey } from '../../../src/core/trail/keys';
import { keyringOf } from '../../../src/store/keys';
import { approval, daysAgo, record, records, storePlaces } from '../../store/support';
import { waitFor } from '../../support/wait';
import { agentGates, capture, jsonLines, scratchFolder } from '../run-cli';
import { recordOfText, sampleRecords } from './sample';

const scratch = scratchFolder();
const publicKeyOf = (privateKey) => keyringOf({ privateKey }).publicKeys[0];
let place, store, publicKey;

const cli = (line, ...more) => agentGates([...line.split(' '), '--store', place.where, ...more]);
const json = async (line, ...more) => JSON.parse((await cli(line, '--json', ...more)).stdout);

function withSampleStore(kind) {
	const places = storePlaces(kind);
	beforeEach(async () => {
		place = await places.create();
		store = await place.open();
		publicKey = publicKeyOf(place.privateKey());
		const old = record({ ...daysAgo(100), executionId: '0' });
		await store.commit({ records: [old, ...sampleRecords()], approvals: [approval()] });
	});
}

describe.each(['SQLite', 'PostgreSQL'])('the audit commands on %s', (kind) => {
	withSampleStore(kind);

	it('status counts the last day, and with --all the whole trail', async () => {
		const { stdout } = await cli('status');
		expect(stdout).toMatch(/Decisions +0 allow, 1 review, 0 abstain, 1 block/);
		expect(stdout).toMatch(
			/Pending approvals +1\n\nTop reasons\n +number.above-max +1\n +sql.write +1/,
		);
		expect(stdout).not.toMatch(/postgres:[^/]/);
		expect(await json('status --all')).toMatchObject({ records: 5, decisions: { allow: 1 } });
	});

	it('logs follows the records that match, once each', async () => {
		const [stop, stdout] = [new AbortController(), capture()];
		const argv = ['logs', '-f', '--json', '--verdict', 'block', '--store', place.where];
		const following = agentGates(argv, { stdout, signal: stop.signal });
		for (const lines of [1, 2]) {
			await waitFor('a line', () => jsonLines(stdout.text).length >= lines);
			await store.commit({ records: [record(), record({ verdict: 'block' })] });
		}
		await waitFor('the last line', () => jsonLines(stdout.text).length >= 3);
		stop.abort();
		expect(jsonLines((await following).stdout).map(({ seq }) => seq)).toEqual([5, 7, 9]);
	});

	it('verify names an edited record, in the store and in its export', async () => {
		expect((await cli('verify', '--public-key', publicKey)).stdout).toContain(
			'OK: 5 records verified',
		);
		await place.sql(
			"UPDATE agent_gates_batches SET entries = replace(entries, 'support-lead', 'x')",
		);
		const failed = { status: 1, stdout: expect.stringContaining('FAILED: Record 3 was edited') };
		expect(await cli('verify', '--public-key', publicKey)).toMatchObject(failed);
		const { stdout: stdin } = await cli('export');
		expect(await agentGates(['verify', '-', '--public-key', publicKey], { stdin })).toMatchObject(
			failed,
		);
	});

	it('health fails once the newest records are gone', async () => {
		expect(await json('health')).toMatchObject({ ok: true, records: 5, pendingApprovals: 1 });
		expect((await cli('health', '--public-key', publicKeyOf(generateKey()))).status).toBe(1);
		await place.sql('DELETE FROM agent_gates_batches WHERE last_seq = 5');
		expect(await cli('health')).toMatchObject({
			status: 1,
			stdout: expect.stringMatching(/FAILED +head/),
		});
	});

	it('prune removes old records, and the rest still reach a saved head', async () => {
		const head = scratch.write('head.json', (await cli('head')).stdout);
		const key = scratch.write('key.pem', place.privateKey());
		expect((await cli('prune --before 90d', '--signing-key', key)).stdout).toContain(
			'Pruned 1 record',
		);
		const { stdout } = await cli('verify', '--public-key', publicKey, '--head', head);
		expect(stdout).toMatch(
			/4 records verified, 2 to 5[^]*up to 1 were pruned[^]*includes the saved head/,
		);
	});
});

describe('finding the store', () => {
	withSampleStore('SQLite');

	it("takes its file, the environment, or n8n's folder", async () => {
		await place.open({ folder: join(place.where, 'home/.n8n/agent-gates') });
		const found = async (args, env) => {
			const { stdout } = await agentGates(['status', '--json', ...args], { env });
			return JSON.parse(stdout).store.replace(place.where, '');
		};
		const [home, nested] = [join(place.where, 'home'), '/home/.n8n/agent-gates/store.sqlite'];
		expect(await found(['--store', join(place.where, 'store.sqlite')], {})).toBe('/store.sqlite');
		expect(await found([], { AGENT_GATES_STORE: place.where, N8N_USER_FOLDER: home })).toBe(
			'/store.sqlite',
		);
		expect(await found([], { N8N_USER_FOLDER: home })).toBe(nested);
		expect(await found(['--store', home], {})).toBe(nested);
	});

	it.each(['status', 'logs', 'export', 'verify', 'head', 'prune --before 1d', 'keys rotate'])(
		'%s makes no store where there is none',
		async (line) => {
			const absent = join(place.where, 'absent');
			const { status, stderr } = await agentGates([...line.split(' '), '--store', absent]);
			expect([status, existsSync(absent)]).toEqual([2, false]);
			expect(stderr).toContain('A gate makes it on its first run');
		},
	);

	it('health reports a missing store as JSON', async () => {
		mkdirSync(join(place.where, 'empty'));
		const { status, stdout } = await agentGates([
			'health',
			'--json',
			'--store',
			`${place.where}/empty`,
		]);
		expect([status, JSON.parse(stdout).ok]).toEqual([1, false]);
	});

	it('health warns of a key that others can read', async () => {
		chmodSync(join(place.where, 'signing-key.pem'), 0o644);
		expect((await cli('health')).stdout).toMatch(/FAILED +key/);
	});
});

describe('logs', () => {
	withSampleStore('SQLite');

	it('names a check that could not be made', async () => {
		expect((await cli('logs --call refund-1')).stdout).toContain('not checked: claims');
	});

	it.each([
		['-n 2', [4, 5]],
		['--since 25m --until 10m', [3, 4]],
		[`--until ${daysAgo(100).time.slice(0, 10)}`, [1]],
		['--call refund-1 --kind Approval', [3]],
		['--execution 2 --workflow w1 --tool execute_sql --code sql.write', [5]],
	])('selects by %s', async (filters, seqs) => {
		expect(jsonLines((await cli(`logs --json ${filters}`)).stdout).map(({ seq }) => seq)).toEqual(
			seqs,
		);
	});

	it.each(['--since yesterday', '--since 2026-02-30', '--verdict blocked', '--limit many'])(
		'refuses %s',
		async (filter) => {
			expect(await cli(`logs ${filter}`)).toMatchObject({
				status: 2,
				stderr: expect.stringContaining(`${filter.split(' ')[0]} is "`),
			});
		},
	);

	it("keeps an agent's text from forging a line or moving the cursor", async () => {
		await store.commit({ records: [recordOfText('a\n\u001b[2Jb\u009b')] });
		expect((await cli('logs -n 1')).stdout).toMatch(/^\P{Cc}+\n$/u);
	});
});

describe('an export', () => {
	withSampleStore('SQLite');
	let lines;
	beforeEach(async () => {
		await store.commit({ records: [recordOfText('a\u2028b\r\nü')] });
		lines = (await cli('export')).stdout.trimEnd().split('\n');
	});
	const verify = (content, ...more) =>
		agentGates(['verify', scratch.write('export', content), '--public-key', publicKey, ...more]);

	it.each([
		['as it is', () => lines.join('\n')],
		['with a BOM, CRLF and empty lines', () => `\ufeff${lines.join('\r\n\r\n')}\r\n`],
		['in UTF-16', () => Buffer.from(`\ufeff${lines.join('\n')}`, 'utf16le')],
		['gzipped', () => gzipSync(lines.join('\n'))],
		['indented', () => lines.map((line) => JSON.stringify(JSON.parse(line), null, 2)).join('\n')],
	])('verifies with the public key alone, %s', async (_, content) => {
		expect(await verify(content())).toMatchObject({
			status: 0,
			stdout: expect.stringContaining('6 records'),
		});
	});

	it.each([
		['a cut-off tail', () => lines.slice(0, -1), 'Record 6 was removed'],
		[
			'half a last line',
			() => [...lines.slice(0, -1), lines[6].slice(0, 99)],
			'Record 6 was edited',
		],
		['an added record', () => [...lines, lines[6]], 'Record 7 was added'],
		[
			'a repeated key',
			() => lines.with(2, lines[2].replace('{"version"', '{"verdict":"allow","version"')),
			'Record 2 was edited',
		],
	])('fails with %s', async (_, change, message) => {
		expect(await verify(change().join('\n'))).toMatchObject({
			status: 1,
			stdout: expect.stringContaining(message),
		});
	});

	it.each([
		['a line each', (heads) => heads.join('')],
		['with CR alone', (heads) => heads.join('').replaceAll('\n', '\r')],
		[
			'indented',
			(heads) => heads.map((one) => JSON.stringify(JSON.parse(one), null, 2)).join('\n'),
		],
	])('fails against the last of the heads saved since, %s', async (_, join) => {
		const earlier = (await cli('head')).stdout;
		await store.commit({ records: records(1) });
		const heads = scratch.write('heads', join([earlier, (await cli('head')).stdout]));
		const { stdout } = await verify(lines.join('\n'), '--json', '--head', heads);
		expect(JSON.parse(stdout)).toMatchObject({ ok: false, problem: { kind: 'cut-off', seq: 7 } });
	});

	it.each([
		[(head) => `\`\`\`json\n${head}\`\`\`\n`, 'Markdown fence'],
		[(head) => head.replace(/}\n$/, ',}'), 'a comma follows the last entry'],
		[() => '', 'holds no head'],
	])('says why a saved head cannot be read (%#)', async (change, cause) => {
		const saved = scratch.write('head', change((await cli('head')).stdout));
		expect(await verify(lines.join('\n'), '--head', saved)).toMatchObject({
			status: 2,
			stderr: expect.stringContaining(cause),
		});
	});

	it('is never checked against the key that it brings along', async () => {
		const env = { N8N_USER_FOLDER: scratch.path };
		const { status, stderr } = await agentGates(['verify', '-'], { stdin: lines.join('\n'), env });
		expect([status, stderr]).toEqual([2, expect.stringContaining('Give --public-key')]);
	});

	it.each([
		['export --verdict block', 'without filters'],
		['export --format csv', 'not the header of an export'],
	])('says why the output of %s cannot be verified', async (line, cause) => {
		expect(await verify((await cli(line)).stdout)).toMatchObject({
			status: 2,
			stderr: expect.stringContaining(cause),
		});
	});

	it('takes its format from the file, and never overwrites the store', async () => {
		await cli('export', '-o', join(scratch.path, 'trail.CSV'));
		expect(readFileSync(join(scratch.path, 'trail.CSV'), 'utf8')).toMatch(/^\ufeffseq,time,kind/);
		for (const name of ['store.sqlite', 'signing-key.pem']) {
			expect((await cli('export', '-o', join(place.where, name))).stderr).toContain(
				'part of the store',
			);
		}
	});

	it.each([
		'=1+1',
		'+1',
		'-1+1',
		'@SUM(A1)',
		' =1',
		'\t=1',
		'\r=1',
		'a;=1',
		'a\n=1',
		'a;"=1',
		'＝1',
	])('has no CSV cell that starts a formula, given %j', async (text) => {
		await store.commit({ records: [{ ...recordOfText(text), executionId: 'csv' }] });
		const { stdout } = await cli('export --format csv --execution csv');
		expect(stdout).toContain(text.slice(-2));
		expect(stdout).not.toMatch(/[,;\t\r\n][" ]*[=+\-@＝]/);
	});

	it('quotes the commas and quotes of a CSV cell', async () => {
		const { stdout } = await cli('export --format csv --kind approval');
		expect(stdout).toContain(',refund,"{""order_id"":""A1"",""amount"":200}",');
	});
});

describe('keys', () => {
	withSampleStore('SQLite');

	it('rotates the embedded key, and the trail verifies before and after the next record', async () => {
		expect((await cli('keys public')).stdout.trim()).toBe(publicKey);
		const next = (await cli('keys rotate')).stdout.trim();
		expect((await cli('verify')).status).toBe(0);
		await (await place.open()).commit({ records: records(1) });
		expect((await cli('verify', '--public-key', next)).status).toBe(0);
		expect((await cli('verify', '--public-key', publicKey)).stdout).toContain(
			`signed by the key ${next}`,
		);
	});

	it('makes a key, and prints the public key of its file', async () => {
		const { stdout: key } = await agentGates(['keys', 'generate']);
		const { stdout } = await agentGates([
			'keys',
			'public',
			'--signing-key',
			scratch.write('key', key),
		]);
		expect(stdout.trim()).toBe(publicKeyOf(key));
	});
});
