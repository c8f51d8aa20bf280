// What the gate recorded is what the server got, or the call was stopped.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { code, node, startListener, startN8n, startPostgres, startSmtp } from '../../support';
import { enforce, run, sendEmail } from './support';

/** None of these does harm in a shell, a query or a path. */
const PIECES = [
	...[
		'{{ 6 * 7 }}',
		'={{ $json.id }}',
		'{{ $json.w }}',
		'=',
		'}}',
		'${x}',
		'$(echo a)',
		'`echo b`',
	],
	...["$'", '$&', '$$', '$`', '$1', '$', "'", "''", '"', '\\', '\\n', '\n', '\r\n', '\t', ' '],
	...[
		',',
		';',
		'--',
		'/*',
		'#',
		'?',
		'&a=b',
		'%2e',
		'%',
		'/',
		'../',
		'@',
		'<b>',
		'é',
		'😀',
		'word',
	],
];

const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 });

/** Every piece alone, and then some mixtures. */
function hostileItems(seed, more = {}) {
	const mixed = fc.sample(text, { seed, numRuns: 25 }).map((pieces) => pieces.join(''));
	const values = [...PIECES, ...mixed].map((value) => `a${value}z`);
	const rest = fc.sample(fc.record(more), { seed, numRuns: values.length });
	return values.map((v, id) => ({ id, v, w: 'other', list: [v, 'second'], ...rest[id] }));
}

/** Ways in which authors read one value. */
const READS = [
	'$json.v',
	"$('Items').item.json.v",
	'$input.item.json["v"].trim()',
	'$json.list.slice(0, 1).join()',
	'$json.missing ?? `${$json.v}`',
];
const readsOf = (seed) =>
	fc
		.sample(fc.shuffledSubarray(READS, { minLength: READS.length }), { seed, numRuns: 1 })[0]
		.map((read) => `{{ ${read} }}`);

const GO_ON = { onError: 'continueRegularOutput' };
let n8n;

beforeAll(async () => {
	// n8n leaves Execute Command out unless told otherwise.
	n8n = await startN8n({ env: { NODES_EXCLUDE: '[]' } });
}, 240_000);
afterAll(() => n8n?.stop());

/** Runs items through a gate, and gives what it recorded for each one that it allowed. */
async function allowedOf(Effect, items, policy = {}, Before?) {
	const nodes = { ...(Before && { Before }), Gate: enforce(policy), Effect };
	const wire = `Items > ${Before ? 'Before > ' : ''}Gate > Effect`;
	const execution = await run(nodes, [wire], items, n8n);
	expect(execution.error).toBeUndefined();
	const records = execution.json('Gate', 3);
	expect(records).toHaveLength(items.length);
	const allowed = records.flatMap(({ verdict, call }, id) =>
		verdict === 'allow' ? { id, args: call.args } : [],
	);
	return { allowed, results: execution.json('Effect') };
}

test.each([1, 2])('HTTP Request sends what was recorded (seed %i)', async (seed) => {
	const server = await startListener();
	const [first, second, third, fourth] = readsOf(seed);
	const pairs = (name, value) => ({ parameters: [{ name, value }] });
	const request = {
		method: '={{ $json.method }}',
		url: `=${server.url}/{{ $json.id }}/${first}`,
		sendQuery: true,
		queryParameters: pairs('q', `=${second}`),
		sendHeaders: true,
		headerParameters: pairs('x-note', `={{ encodeURIComponent(${third.slice(2, -2)}) }}`),
		sendBody: true,
		bodyParameters: pairs('text', `=Dear ${fourth}!`),
	};
	const items = hostileItems(seed, { method: fc.constantFrom('POST', 'PUT', 'PATCH') });
	// Every third item is stopped, so the others change their places.
	const guards = [{ kind: 'text', argument: 'url', deny: [`^${server.url}/\\d*[258]/`] }];
	const policy = { tools: [{ name: 'Effect', guards }] };

	const { allowed } = await allowedOf(node('httpRequest', 4.2, request, GO_ON), items, policy);
	await server.stop();

	const got = server.requests.map(({ method, path: at, query, headers, body }) => {
		return { method, at, q: query.q, note: headers['x-note'], text: body.text };
	});
	const recorded = allowed.map(({ args }) => ({
		method: args.method,
		at: new URL(args.url).pathname,
		q: args.queryParameters.parameters[0].value,
		note: args.headerParameters.parameters[0].value,
		text: args.bodyParameters.parameters[0].value,
	}));
	expect(allowed.length).toBeGreaterThan(items.length / 2);
	expect(got).toHaveLength(recorded.length);
	expect(got).toEqual(expect.arrayContaining(recorded));
});

describe('Postgres', () => {
	let postgres;
	let query;
	beforeAll(async () => {
		postgres = await startPostgres();
		await postgres.query('CREATE TABLE notes (id int, note text, amount text)');
		const credentials = await n8n.createCredential('postgres', postgres.credential);
		query = (sql, options = {}) => {
			const parameters = { operation: 'executeQuery', query: sql };
			const each = { queryBatching: 'independently', ...options };
			return node('postgres', 2.6, { ...parameters, options: each }, { credentials, ...GO_ON });
		};
	});
	afterAll(() => postgres?.stop());

	test.each(['', '='])('gets the query that was recorded (saved with "%s")', async (prefix) => {
		const [first, second] = readsOf(prefix.length);
		const sql = `${prefix}SELECT current_query() AS got, {{ $json.id }} AS id, '${first}' AS a, '{{ $json.w }}' AS b, '${second}' AS c`;
		const items = hostileItems(3);

		const { allowed, results } = await allowedOf(query(sql), items);

		// A query that the server cannot parse does nothing.
		const ran = results.filter(({ got }) => got !== undefined);
		const recorded = new Map(allowed.map(({ id, args }) => [id, args.query]));
		expect(ran.length).toBeGreaterThan(items.length / 2);
		expect(ran.map(({ got }) => got)).toEqual(ran.map(({ id }) => recorded.get(id)));
	});

	test.each([
		['a list', '={{ [$json.id, $json.v, 5] }}'],
		['text', '={{ $json.id }},{{ $json.v }},{{ 5 }}'],
	])('stores the Query Parameters that were recorded, given as %s', async (_, queryReplacement) => {
		await postgres.query('TRUNCATE notes');
		const insert = query('INSERT INTO notes VALUES ($1, $2, $3)', { queryReplacement });
		const items = hostileItems(4);

		const { allowed } = await allowedOf(insert, items);

		const stored = await postgres.query('SELECT * FROM notes ORDER BY id');
		expect(allowed.length).toBeGreaterThan(items.length / 2);
		expect(stored).toEqual(allowed.map(({ id }) => ({ id, note: items[id].v, amount: '5' })));
	});

	test('inserts the item that was recorded, where the node maps fields by itself', async () => {
		await postgres.query('TRUNCATE notes');
		const insert = query('');
		const named = (value) => ({ __rl: true, mode: 'name', value });
		const columns = { mappingMode: 'autoMapInputData', value: {}, schema: [] };
		insert.parameters = { schema: named('public'), table: named('notes'), columns, options: {} };
		const items = hostileItems(8).map(({ id, v }) => ({ id, note: v, amount: '5' }));

		const { allowed } = await allowedOf(insert, items);

		expect(allowed).toHaveLength(items.length);
		expect(await postgres.query('SELECT * FROM notes ORDER BY id')).toEqual(
			allowed.map(({ args }) => args.inputItem),
		);
	});
});

test('Send Email delivers what was recorded, and only inside the permitted domain', async () => {
	const smtp = await startSmtp();
	const [first, second] = readsOf(5);
	const name = fc.constantFrom('', 'Ada ', '"Ada, eve@example.org" ', 'eve@example.org ');
	const address = fc.constantFrom('ada@example.com', 'bo@example.com', 'eve@example.org');
	const one = fc.oneof(
		address,
		address,
		fc.tuple(name, address).map(([n, a]) => `${n}<${a}>`),
	);
	const to = fc
		.tuple(
			fc.array(one, { minLength: 1, maxLength: 2 }),
			fc.constantFrom(', ', ';', ' ', '\r\nBcc: '),
		)
		.map(([list, separator]) => list.join(separator));
	const items = hostileItems(5, { to, bcc: fc.oneof(fc.constant(''), fc.constant(''), to) });
	const mail = {
		subject: '={{ $json.id }}',
		text: `=${first} and ${second}`,
		options: { appendAttribution: false, bccEmail: '={{ $json.bcc }}' },
	};
	const Effect = sendEmail(await n8n.createCredential('smtp', smtp.credential), mail, GO_ON);

	const policy = { guards: [{ kind: 'email', domains: ['example.com'] }] };
	const { allowed } = await allowedOf(Effect, items, policy);
	await smtp.stop();

	const lines = (body) => body.trim().split(/\r?\n/);
	const addressesIn = (list) => [...new Set(list.replace(/"[^"]*"/g, '').match(/\w+@[\w.]+/g))];
	expect(allowed.length).toBeGreaterThan(8);
	expect(smtp.messages.map((m) => [m.subject, m.recipients.sort(), lines(m.text)])).toEqual(
		allowed.map(({ args }) => [
			`${args.subject}`,
			addressesIn(`${args.toEmail},${args.options.bccEmail}`).sort(),
			lines(args.text),
		]),
	);
	expect(smtp.messages.flatMap(({ recipients }) => recipients).join()).not.toContain('.org');
});

test('Execute Command runs the command that was recorded', async () => {
	const [first, second] = readsOf(6);
	// The shell prints what it was given, and leaves before it reads the line with the values.
	const command = `=tr '\\0' '\\1' < /proc/$$/cmdline; exit\necho '${first}' ${second}`;
	const items = hostileItems(6);

	const effect = node('executeCommand', 1, { executeOnce: false, command });
	const { allowed, results } = await allowedOf(effect, items);

	expect(allowed).toHaveLength(items.length);
	expect(results.map(({ stdout }) => stdout.split('\u0001')[2])).toEqual(
		allowed.map(({ args }) => args.command),
	);
});

test('a file is written where it was recorded, and only inside the permitted folder', async () => {
	const files = path.join(n8n.userFolder, '.n8n-files');
	const folder = path.join(files, 'reports');
	fs.mkdirSync(folder, { recursive: true });
	const withFile = code(`return $input.all().map(({ json }, item) => ({ json, pairedItem: { item },
		binary: { data: { data: Buffer.from(String(json.id)).toString('base64'), mimeType: 'text/plain' } } }))`);
	const fileName = `=${folder}/{{ $json.up }}{{ $json.id }}${readsOf(7)[0]}.txt`;
	const write = node('readWriteFile', 1, { operation: 'write', fileName, options: {} }, GO_ON);
	const items = hostileItems(7, { up: fc.constantFrom('', '', '', './', '../', '../reports/') });

	const policy = { guards: [{ kind: 'path', roots: [folder] }] };
	const { allowed } = await allowedOf(write, items, policy, withFile);

	const written = fs
		.readdirSync(files, { recursive: true, withFileTypes: true })
		.filter((entry) => entry.isFile())
		.map(({ parentPath, name }) => path.join(parentPath, name));
	const recorded = new Map(allowed.map(({ id, args }) => [`${id}`, path.resolve(args.fileName)]));
	expect(written.length).toBeGreaterThan(items.length / 3);
	expect(written).toEqual(written.map((file) => recorded.get(fs.readFileSync(file, 'utf8'))));
	expect(written.filter((file) => path.dirname(file) !== folder)).toEqual([]);
});
