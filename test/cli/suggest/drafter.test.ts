import { draftFrom, draftFromItems, recordOf, transcriptOf } from './draft-from';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The drafted entry of a tool whose argument `key` took each of the values. */
async function toolFrom(key, values) {
	const { policy, notes } = await draftFrom(
		'act',
		values.map((value) => ({ [key]: value })),
	);
	const [{ schema, guards = [] }] = policy.tools;
	return { schema: schema.properties[key], guards, notes: notes.join('\n') };
}

describe('drafting a schema', () => {
	it('requires what every call had, and permits nothing else', async () => {
		const calls = times(6, (n) => (n % 2 ? { title: 'a b', draft: true } : { title: null }));
		expect((await draftFrom('act', calls)).policy.tools[0].schema).toEqual({
			type: 'object',
			properties: {
				title: { type: ['string', 'null'], maxLength: 100 },
				draft: { type: 'boolean' },
			},
			required: ['title'],
			additionalProperties: false,
		});
	});

	it('lists choices once new ones have stopped coming', async () => {
		const levels = times(24, (n) => ['low', 'high'][n % 2]);
		expect((await toolFrom('level', levels)).schema.enum).toEqual(['high', 'low']);
		expect((await toolFrom('level', levels)).notes).toContain('act, level: Only the values seen');
		expect((await toolFrom('level', [...levels, 'mid'])).schema.enum).toBeUndefined();
		expect((await toolFrom('level', levels.slice(0, 6))).schema.enum).toBeUndefined();
	});

	it('is not convinced by one execution that repeats itself', async () => {
		const records = times(50, () => recordOf('act', { level: 'low' }, { executionId: '1' }));
		expect(JSON.stringify((await draftFromItems(records)).policy)).not.toContain('enum');
	});

	it('gives codes a pattern, and names none', async () => {
		const patternOf = async (make) => (await toolFrom('value', times(10, make))).schema.pattern;
		expect(await patternOf((n) => `TK-10${n}`)).toBe('^[A-Z]{2}-[0-9]{3}$');
		expect(await patternOf((n) => (n % 2 ? `A${n}B7` : `${n}CD1`))).toBe('^[A-Z0-9]{4}$');
		expect(await patternOf((n) => `An${'n'.repeat(n)}a`)).toBeUndefined();
	});

	it('takes an object with ever new keys for a map', async () => {
		const maps = times(200, (n) => ({ [`key${n}`]: n }));
		expect(await toolFrom('labels', maps)).toMatchObject({
			schema: { type: 'object' },
			guards: [],
		});
	});
});

describe('drafting guards', () => {
	it('blocks a negative amount, and sends a far larger one to review', async () => {
		expect((await toolFrom('amount', [5, 20, 80, 12.5, 3])).guards).toEqual([
			{ kind: 'number', argument: 'amount', min: 0 },
			{ kind: 'number', argument: 'amount', max: 200, onFail: 'review' },
		]);
	});

	it('puts no range on an identifier', async () => {
		expect((await toolFrom('ticket_id', [1, 2, 3])).guards).toEqual([]);
	});

	it('lists hosts, and leaves a private one to the person', async () => {
		const urls = ['https://API.example.com/a', 'https://example.org:8443/', 'https://10.0.0.1/'];
		const { guards, notes } = await toolFrom('link', urls);
		expect(guards).toEqual([
			{
				...{ kind: 'url', argument: 'link', schemes: ['https'], optional: true },
				hosts: ['10.0.0.1', 'api.example.com', 'example.org:8443'],
			},
		]);
		expect(notes).toContain('10.0.0.1 is private');
	});

	it('lists tables and what was done to them', async () => {
		const queries = [
			'WITH recent AS (SELECT * FROM sales.orders) SELECT * FROM recent JOIN "*" USING (id)',
			'update users set seen = now() where id = $1',
		];
		expect((await toolFrom('query', queries)).guards).toMatchObject([
			{ kind: 'sql', allow: ['read', 'update'], tables: ['"*"', 'sales.orders', 'users'] },
		]);
	});

	it('finds the dialect that reads the queries', async () => {
		expect((await toolFrom('sql', ['SELECT `id` FROM `Users` LIMIT 1, 5'])).guards).toMatchObject([
			{ kind: 'sql', dialect: 'mysql', allow: ['read'], tables: ['"Users"'] },
		]);
	});

	it('lists programs, but not those of a dangerous command', async () => {
		// These are only parsed.
		const lines = ['ls -l | wc -l', 'git status', 'echo a > out.txt', 'rm -rf build'];
		const { guards, notes } = await toolFrom('command', lines);
		expect(guards).toMatchObject([{ kind: 'shell', programs: ['echo', 'git status', 'ls', 'wc'] }]);
		expect(notes).toContain('add writable folders');
		expect((await toolFrom('command', ['start', 'stop'])).guards).toEqual([]);
	});

	it('does not take prose for SQL', async () => {
		expect((await toolFrom('query', ['Select plans', 'select offers'])).guards).toEqual([]);
	});

	it('lists the domains of recipients, unless there are many', async () => {
		const to = [['a@example.com', 'Bo <b@example.org>']];
		expect((await toolFrom('to', to)).guards).toMatchObject([
			{ kind: 'email', argument: 'to[*]', domains: ['example.com', 'example.org'] },
		]);
		const everyone = times(20, (n) => `a@d${n}.example`);
		expect((await toolFrom('to', everyone)).guards).toEqual([{ kind: 'email', argument: 'to' }]);
	});

	it('finds the folders of paths, and never permits the root', async () => {
		const inside = await toolFrom('file_path', ['/data/out/a.csv', '/data/out/old/b.csv']);
		expect(inside.guards[0].roots).toEqual(['/data/out']);
		const anywhere = await toolFrom('file_path', ['/data/out/a.csv', '/b.csv']);
		expect([anywhere.guards[0].kind, anywhere.guards[0].roots]).toEqual(['path', undefined]);
	});
});

describe('drafting evidence rules', () => {
	const evidenceOf = async (make) => {
		const { policy } = await draftFromItems(times(5, (n) => make(`TK-10${n}`)));
		return Object.fromEntries(policy.tools.map((tool) => [tool.name, tool.evidence?.grounded]));
	};
	const close = (id) => ['close_ticket', { ticket_id: id }, { closed: true }];

	it('grounds an identifier that was looked up, in writes only', async () => {
		const find = (id) => ['search_tickets', {}, [{ id }]];
		const get = (id) => ['get_ticket', { ticket_id: id }, { open: true }];
		expect(await evidenceOf((id) => transcriptOf('Hi', find(id), get(id), close(id)))).toEqual({
			close_ticket: ['ticket_id'],
			get_ticket: undefined,
			search_tickets: undefined,
		});
	});

	it("accepts the user's word only where the agent relied on it", async () => {
		expect(await evidenceOf((id) => transcriptOf(`Close ${id}`, close(id)))).toEqual({
			close_ticket: [{ argument: 'ticket_id', acceptUserValues: true }],
		});
	});

	it('leaves alone an identifier that the agent makes up', async () => {
		expect(await evidenceOf((id) => transcriptOf('Hi', close(id)))).toStrictEqual({
			close_ticket: undefined,
		});
	});
});

describe('what a draft learns from', () => {
	it('leaves out calls that broke a rule or failed, other gates, and names with a *', async () => {
		const { policy, learned, skipped } = await draftFromItems([
			recordOf('good', {}, { wouldBe: 'block', reasons: [{ code: 'tool.unlisted' }] }),
			recordOf('good', {}, { gate: 'evidenceGate' }),
			recordOf('blocked', {}, { verdict: 'block', reasons: [{ code: 'tool.unlisted' }] }),
			recordOf('flagged', {}, { wouldBe: 'block', reasons: [{ code: 'sql.write' }] }),
			recordOf('*', {}),
			transcriptOf('Hi', ['imagined', {}, { error: 'No such tool' }]),
		]);
		expect([policy.tools.map(({ name }) => name), learned, skipped]).toEqual([['good'], 1, 4]);
	});

	it('keeps secrets out of the draft, and guards the tools that sent none', async () => {
		const key = ['ghp', 'aBc'.repeat(12)].join('_');
		const run = transcriptOf(
			'Hi',
			['sign_in', { key, password: 'hunter' }, 'ok'],
			['ping', {}, 'ok'],
		);
		const { policy } = await draftFromItems(times(30, () => run));
		expect(JSON.stringify(policy)).not.toMatch(/aBc|hunter|redacted/);
		expect(policy.tools.map(({ guards }) => guards)).toEqual([[{ kind: 'secrets' }], undefined]);
	});
});
