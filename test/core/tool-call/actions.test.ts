import { guessAction } from '../../../src/catalogue';
import { verdictOf } from '../../../src/core/decision';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { assessToolCall } from '../../../src/core/tool-call';
import { loadPolicy } from '../../../src/engine/load-policy';
import { action } from '../../catalogue/nodes';

async function assess(rules, call, context) {
	const policy = await loadPolicy({ version: 1, ...rules });
	const { findings } = assessToolCall(call, policy, UNKNOWN_HOST, context);
	return [verdictOf(findings), ...findings.map(({ code }) => code)].join(' ');
}

/** A node that is wired after a gate. */
async function wired(rules, type, parameters, values = {}) {
	const found = await action(type, parameters, values);
	return await assess(
		rules,
		{ name: 'Step', args: found.node.parameters },
		{ action: found, wired: true },
	);
}

/** A node that an agent calls as a tool. */
async function called(rules, type, parameters, args = {}) {
	return await assess(
		rules,
		{ name: 'Step', args },
		{ action: await action(type, parameters, args) },
	);
}

/** A tool with no node behind it. */
const named = (rules, name, args = {}, more = {}) =>
	assess(rules, { name, args }, { action: { ...guessAction(name, args), ...more } });

const BY_EFFECT = { unlistedTools: { read: 'allow', write: 'review', destructive: 'block' } };
const EMAIL = { kind: 'email', domains: ['a.test'] };
const URL_GUARD = { kind: 'url', hosts: ['a.test'] };
const query = (text) => ({ operation: 'executeQuery', query: text });

describe('unlistedTools', () => {
	it.each([
		['SELECT 1', 'allow'],
		['INSERT INTO t VALUES (1)', 'review tool.unlisted'],
		['DELETE FROM t WHERE id = 1', 'block tool.unlisted'],
	])('by effect decides %s by what it does', async (sql, expected) => {
		expect(await called(BY_EFFECT, 'postgresTool@2.6', query('{{ sql }}'), { sql })).toBe(expected);
	});

	it('blocks an effect that it leaves out', async () => {
		expect(await named({ unlistedTools: { read: 'allow' } }, 'send_mail')).toBe(
			'block tool.unlisted',
		);
	});

	it('does not let an argument make a tool count as a read', async () => {
		expect(await named(BY_EFFECT, 'Gmail', { method: 'GET' })).toBe('review tool.unlisted');
	});

	it('permits a wired node only where it is not given', async () => {
		expect(await wired({}, 'gmail@2.1', {})).toBe('allow');
		expect(await wired({ unlistedTools: 'block' }, 'gmail@2.1', {})).toBe('block tool.unlisted');
	});

	it.each([
		[{ reads: 'allow' }, 'Did you mean "read"?'],
		[{ read: 'alow' }, 'unlistedTools.read: "alow" is not a choice here.'],
		['alow', 'Did you mean "allow"?'],
	])('names the mistake in %j', async (unlistedTools, message) => {
		await expect(loadPolicy({ version: 1, unlistedTools })).rejects.toThrow(message);
	});
});

describe('a tool that is listed as a read', () => {
	const rules = { tools: [{ name: 'Step', effect: 'read' }] };
	const lookup = query("SELECT * FROM users WHERE name = '{{ name }}'");

	it.each([
		['Ada', 'allow'],
		["x'; DELETE FROM users WHERE id = 1; --", 'block action.injected tool.not-a-read'],
		["x' AND purge_all() = '", 'review tool.not-a-read'],
	])('is judged by its resolved query when the name is %s', async (name, expected) => {
		expect(await called(rules, 'postgresTool@2.6', lookup, { name })).toBe(expected);
	});

	it('leaves a function that its sql guard lists to that guard', async () => {
		const guards = [{ kind: 'sql', functions: ['total'] }];
		const tools = [{ ...rules.tools[0], guards }];
		expect(
			await called({ tools }, 'postgresTool@2.6', query('SELECT total({{ id }})'), { id: 1 }),
		).toBe('allow');
	});

	it('may use a POST that its author fixed, but not one that the model chose', async () => {
		expect(await called(rules, 'httpRequestTool@4.2', { method: 'POST' })).toBe('allow');
		expect(await called(rules, 'httpRequestTool@4.2', { method: '={{ m }}' }, { m: 'POST' })).toBe(
			'block tool.not-a-read',
		);
	});
});

describe('a guard with no argument', () => {
	const mail = { sendTo: '={{ to }}', options: { bccList: '={{ bcc }}' } };

	it('checks every parameter of its role', async () => {
		const rules = { guards: [EMAIL] };
		expect(await wired(rules, 'gmail@2.1', mail, { to: 'x@a.test', bcc: '' })).toBe('allow');
		expect(await wired(rules, 'gmail@2.1', mail, { to: 'x@a.test', bcc: 'y@b.test' })).toMatch(
			/^block email\./,
		);
	});

	it('counts the recipients of a message together', async () => {
		const rules = { guards: [{ ...EMAIL, maxRecipients: 1 }] };
		expect(await wired(rules, 'gmail@2.1', mail, { to: 'x@a.test', bcc: 'y@a.test' })).toMatch(
			/^block email\./,
		);
	});

	it('leaves a chat alone', async () => {
		expect(await wired({ guards: [EMAIL] }, 'telegram@1.2', { chatId: '@news' })).toBe('allow');
	});

	it("reads a query in its node's dialect", async () => {
		const rules = { guards: [{ kind: 'sql', tables: ['t'] }] };
		expect(await wired(rules, 'mySql@2.5', query('SELECT `a` FROM `t`'))).toBe('allow');
		expect(await wired(rules, 'microsoftSql@1.1', query('SELECT TOP 1 a FROM [u]'))).toBe(
			'block sql.table',
		);
	});

	it("is a mistake on a tool that has no such parameter, but not on a pattern's", async () => {
		const on = (name) => ({ tools: [{ name, guards: [EMAIL] }] });
		expect(await called(on('Step'), 'telegramTool@1.2', { chatId: '1' })).toBe(
			'block policy.invalid',
		);
		expect(await called(on('Step'), 'toolCode@1.3', {}, { to: 'x@a.test' })).toBe(
			'block policy.invalid',
		);
		expect(await called(on('*'), 'telegramTool@1.2', { chatId: '1' })).toBe('allow');
	});

	it("differs from a path, which means the model's argument", async () => {
		const rules = {
			tools: [{ name: 'Step', guards: [{ kind: 'text', argument: 'to', maxLength: 3 }] }],
		};
		expect(
			await called(rules, 'gmailTool@2.1', { sendTo: '={{ to }}@a.test' }, { to: 'ada' }),
		).toBe('allow');
	});

	it('counts a doubt about its role, which means nothing without it', async () => {
		const reply = { operation: 'reply', messageId: '1' };
		expect(await wired({}, 'gmail@2.1', reply)).toBe('allow');
		expect(await wired({ guards: [EMAIL] }, 'gmail@2.1', reply)).toBe(
			'review action.recipients-unseen',
		);
	});
});

describe('a tool whose roles are unknown, under guards for every tool', () => {
	const rules = (entry = {}) => ({ guards: [EMAIL, URL_GUARD], tools: [{ name: '*', ...entry }] });
	const schema = {
		properties: { to: { type: 'array', items: { type: 'string', format: 'email' } } },
	};

	it('goes to review if it writes', async () => {
		expect(await named(rules(), 'send_mail', { to: 'x@a.test' })).toBe(
			'review guard.roles-unknown',
		);
		expect(await named(rules({ roles: {} }), 'send_mail')).toBe('allow');
	});

	it('runs if it reads, with an argument named url checked', async () => {
		expect(await named(rules(), 'get_order', { id: 1 })).toBe('allow');
		expect(await named(rules(), 'fetch_page', { url: 'https://b.test' })).toBe('block url.host');
	});

	it.each([
		[{ to: 'x@a.test' }, /^allow$/],
		[{ to: 'x@a.test', cc: ['y@b.test'] }, /^block email\./],
		[{ to: { address: 'y@b.test' } }, /^block guard.type$/],
		[{ to: '#general' }, /^allow$/],
		[{ recipient: 'y@b.test' }, /^block guard.missing$/],
	])("is checked by the policy's roles when given %j", async (args, expected) => {
		expect(
			await named(rules({ roles: { to: 'recipient', cc: 'recipient' } }), 'send', args),
		).toMatch(expected);
	});

	it("is checked by the formats of the policy's schema, or of its own", async () => {
		expect(await named(rules({ schema }), 'send', { to: ['x@a.test'] })).toBe('allow');
		expect(await named(rules({ schema }), 'send', { to: ['x@a.test', 'y@b.test'] })).toMatch(
			/^block email\./,
		);
		expect(await named(rules(), 'send', { to: 'y@b.test' }, { schema })).toMatch(/^block email\./);
	});
});

describe('the secrets guard before a node', () => {
	const rules = { guards: [{ kind: 'secrets' }] };
	const key = `ghp_${'aB3dE5gH7jK9'.repeat(3)}`;
	const request = {
		url: `=https://a.test/?key=${key}&q={{ q }}`,
		headerParameters: { parameters: [{ name: 'Authorization', value: `Bearer ${key}` }] },
	};

	it('skips what the author typed, but not the same key in a supplied value', async () => {
		expect(await wired(rules, 'httpRequest@4.2', request, { q: 'cats' })).toBe('allow');
		expect(await wired(rules, 'httpRequest@4.2', request, { q: key })).toBe(
			'block secrets.credential',
		);
	});

	it('sees an item that the node maps by itself', async () => {
		const sheet = { operation: 'append', columns: { mappingMode: 'autoMapInputData' } };
		expect(await wired(rules, 'googleSheets@4.5', sheet, { note: key })).toBe(
			'block secrets.credential',
		);
	});
});

it('sends an unknown version of a node to review, unless the policy states its effect', async () => {
	expect(await wired({}, 'gmail@9', {})).toBe('review action.unknown-version');
	expect(await wired({ tools: [{ name: 'Step', effect: 'write' }] }, 'gmail@9', {})).toBe('allow');
});
