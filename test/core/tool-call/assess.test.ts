import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { assessToolCall } from '../../../src/core/tool-call';
import { checkItem } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';

async function decideCall(tool, args, top = {}, name = 'a') {
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'a', ...tool }], ...top });
	return (await checkItem('tool-call', { name, args }, policy))[0];
}
const faults = ({ reasons }) => reasons.map(({ code, path }) => `${code} ${path ?? ''}`.trim());

describe('the allowlist', () => {
	test.each(['A', 'a ', 'ab', 'constructor', '__proto__'])(
		'does not take %j for "a"',
		async (name) => {
			expect(faults(await decideCall({}, {}, {}, name))).toEqual(['tool.unlisted']);
		},
	);

	test.each(['block', 'review', 'allow'])(
		'gives an unlisted tool %s if told to',
		async (verdict) => {
			expect(await decideCall({}, {}, { unlistedTools: verdict }, 'b')).toMatchObject({ verdict });
		},
	);

	test('applies the guards for every tool to an unlisted one', async () => {
		const top = { unlistedTools: 'allow', guards: [{ kind: 'number', argument: 'n', max: 1 }] };

		expect(faults(await decideCall({}, { n: 2 }, top, 'b'))).toEqual(['number.too-high n']);
	});

	test('lists all reasons, and the strictest wins', async () => {
		const tools = [
			{ name: 'a', decision: 'review' },
			{ name: '*', decision: 'block' },
		];

		const decision = await decideCall({}, {}, { tools });

		expect(decision.verdict).toBe('block');
		expect(faults(decision)).toEqual(['tool.blocked', 'tool.review']);
		expect(decision.feedback).not.toMatch(/approval|review/);
	});

	test('only watches in log-only mode', async () => {
		expect(await decideCall({}, {}, { mode: 'log-only' }, 'b')).toEqual({
			verdict: 'allow',
			enforced: false,
			wouldBe: 'block',
			reasons: [expect.objectContaining({ code: 'tool.unlisted' })],
			call: { name: 'b', args: {} },
		});
	});
});

describe('a guard', () => {
	const guarded = (extra) => ({
		guards: [{ kind: 'number', argument: 'items[*].n', max: 10, onFail: 'review', ...extra }],
	});

	test('checks every element that its path selects', async () => {
		const decision = await decideCall(guarded({}), { items: [{ n: 1 }, { n: 11 }] });

		expect(decision.verdict).toBe('review');
		expect(faults(decision)).toEqual(['number.too-high items[1].n']);
	});

	test.each([
		[{}, 'guard.missing items[*].n'],
		[{ items: [{}] }, 'guard.missing items[0].n'],
		[{ items: [{ n: '5' }] }, 'guard.type items[0].n'],
		[{ items: { n: 11 } }, 'guard.type items[*].n'],
	])('blocks %j even where it would only send to review', async (args, fault) => {
		const decision = await decideCall(guarded({}), args);

		expect([decision.verdict, ...faults(decision)]).toEqual(['block', fault]);
	});

	test('may be optional, but never takes another shape', async () => {
		const tool = guarded({ optional: true });

		expect((await decideCall(tool, {})).verdict).toBe('allow');
		expect((await decideCall(tool, { items: '[{"n":11}]' })).verdict).toBe('block');
	});

	test('lists a bounded number of reasons', async () => {
		const decision = await decideCall(guarded({}), { items: Array(5000).fill({ n: 11 }) });

		expect(decision.reasons).toHaveLength(20);
	});
});

describe('a schema', () => {
	const property = (schema, top = {}) => ({ schema: { properties: { v: schema }, ...top } });
	const DRAFT_07 = { $schema: 'http://json-schema.org/draft-07/schema#' };
	const DRAFT_2020 = { $schema: 'https://json-schema.org/draft/2020-12/schema' };

	test.each([
		['draft-07', property({ items: [{ type: 'string' }] }, DRAFT_07), ['x'], [1]],
		['undeclared draft-07', property({ items: [{ type: 'string' }] }), ['x'], [1]],
		['2020-12', property({ prefixItems: [{ type: 'string' }] }, DRAFT_2020), ['x'], [1]],
		['undeclared 2020-12', property({ unevaluatedProperties: false }), {}, { x: 1 }],
		['cents', property({ multipleOf: 0.01 }), 19.99, 19.999],
		[
			'uniqueItems',
			property({ uniqueItems: true }),
			[{ a: 1 }, { a: 2 }],
			[
				{ a: 1, b: 2 },
				{ b: 2, a: 1 },
			],
		],
		[
			'a pattern that would backtrack',
			property({ pattern: '^(a+)+$' }),
			'aa',
			`${'a'.repeat(5000)}!`,
		],
		[
			'a look-ahead that would backtrack',
			property({ pattern: '^(?=(a+)+$)' }),
			'aa',
			`${'a'.repeat(99)}!`,
		],
		[
			'a required key that objects inherit',
			property({ required: ['constructor'] }),
			{ constructor: 1 },
			{},
		],
	])('is applied: %s', async (_what, tool, good, bad) => {
		expect((await decideCall(tool, { v: good })).verdict).toBe('allow');
		expect((await decideCall(tool, { v: bad })).verdict).toBe('block');
	});

	test('blocks when a reference leads nowhere', async () => {
		expect(faults(await decideCall(property({ $ref: '#/$defs/none' }), {}))).toEqual([
			'schema.unusable',
		]);
	});

	test('tells the agent what is missing, but no permitted value or threshold', async () => {
		const properties = { a: { enum: ['gold'] }, b: { maximum: 777 }, c: { pattern: '^xyz' } };

		const decision = await decideCall(
			{ schema: { properties, required: ['d'] } },
			{ a: 'x', b: 778, c: 'x' },
		);

		expect(decision.reasons).toHaveLength(4);
		expect(decision.feedback).toContain('Add d.');
		expect(decision.feedback).not.toMatch(/gold|777|xyz/);
	});

	test('decodes JSON text only where it asks for an object or a list, and releases that', async () => {
		const schema = {
			$defs: { list: { type: 'array' } },
			properties: { list: { $ref: '#/$defs/list' }, either: { type: ['string', 'object'] } },
		};

		const decision = await decideCall({ schema }, { list: '[1]', either: '{}', other: '{}' });

		expect(decision).toMatchObject({
			verdict: 'allow',
			call: { args: { list: [1], either: '{}', other: '{}' } },
		});
	});

	test('does not decode JSON text with a duplicate key', async () => {
		const decision = await decideCall(property({ type: 'object' }), { v: '{"n":1,"n":2}' });

		expect(faults(decision)).toEqual(['schema.invalid v']);
	});
});

test('finds unlisted arguments at every level that is described', async () => {
	const tool = {
		unlistedArguments: 'block',
		schema: { properties: { subject: {}, data: { type: 'object' } } },
		guards: [{ kind: 'text', argument: 'mails[*].to', maxLength: 9 }],
	};
	const args = { subject: 'x', data: { free: 1 }, mails: [{ to: 'x', bcc: 'y' }], cc: 'z' };

	expect(faults(await decideCall(tool, args))).toEqual([
		'argument.unlisted mails[0].bcc',
		'argument.unlisted cc',
	]);
});

test('blocks a call whose values together use up the time for backtracking', async () => {
	const tool = { schema: { properties: { list: { items: { pattern: '^(?!b)' } } } } };
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'a', ...tool }] });
	// Not through the engine, which would hand so slow a check to a thread with a real clock.
	const check = (list) => assessToolCall({ name: 'a', args: { list } }, policy, UNKNOWN_HOST);
	let now = 0;
	const clock = jest.spyOn(performance, 'now').mockImplementation(() => (now += 200));

	const many = check(Array(50).fill('a')).findings;
	const few = check(['a', 'a']).findings;
	clock.mockRestore();

	expect(many).toMatchObject([{ code: 'schema.unusable', verdict: 'block' }]);
	expect(few).toEqual([]);
});
