import { codesOf, guarded } from './guarded';

const text = (options, value) => codesOf({ kind: 'text', ...options }, value);

describe('the text guard', () => {
	it('compares oneOf exactly', async () => {
		const { codes } = await guarded({ kind: 'text', oneOf: ['open', ''] });
		expect(['open', ''].flatMap(codes)).toEqual([]);
		expect(['Open', 'open ', 'constructor'].flatMap(codes)).toEqual(
			Array(3).fill('text.not-listed'),
		);
	});

	it.each([
		['ORD-\\d+', 'ORD-12', true],
		['ORD-\\d+', 'ORD-12; more', false],
		['ORD-\\d+', 'x ORD-12', false],
		['^ORD-\\d+$', 'ORD-12', true],
		['^ORD-\\d+$', 'ORD-12\n', false],
		['a|ab', 'ab', true],
		['^a|b$', 'a and more', false],
		['^ORD-', 'ORD-12\nand more', true],
		['(?i)^ord-', 'ORD-12', true],
		['^ORD-', 'an ORD-12', false],
		['\\.csv$', 'report.csv', true],
		['\\.csv$', 'report.csv.exe', false],
		['\\d+\\$', 'about 5$', false],
	])('with the allowed pattern %s, passes %j: %s', async (pattern, value, passes) => {
		expect(await text({ allow: ['other', pattern] }, value)).toEqual(
			passes ? [] : ['text.not-allowed'],
		);
	});

	it.each(['This is CONFIDENTIAL.', 'line\nconfidential', 'confi\u200bdential', 'ｃonfidential'])(
		'finds a denied pattern in %j',
		async (value) => {
			expect(await text({ deny: ['(?i)confidential'] }, value)).toEqual(['text.denied']);
		},
	);

	it.each([
		['Caf\u00e9', 'Cafe\u0301'],
		['Cafe\u0301', 'Caf\u00e9'],
	])('takes both encodings of an accent for the same letter (%#)', async (rule, value) => {
		const rules = { oneOf: [rule], allow: [rule], deny: [rule] };
		expect(await text(rules, value)).toEqual(['text.denied']);
	});

	it('keeps the spaces around a pattern', async () => {
		expect(await text({ deny: [' or '] }, 'an order')).toEqual([]);
	});

	it('counts characters, not UTF-16 units', async () => {
		expect(await text({ maxLength: 2 }, '😀😀')).toEqual([]);
		expect(await text({ maxLength: 2 }, 'abc')).toEqual(['text.too-long']);
	});

	it('finishes a pattern that would hang a backtracking engine', async () => {
		expect(await text({ allow: ['(a+)+'], deny: ['(a|aa)+b'] }, `${'a'.repeat(100_000)}!`)).toEqual(
			['text.not-allowed'],
		);
	});

	it('lists every rule that fails, and tells the agent none of them', async () => {
		const rules = { oneOf: ['north'], allow: ['south'], deny: ['ea.t'], maxLength: 3 };
		const { reasons, feedback } = (await guarded({ kind: 'text', ...rules })).decision('east');
		expect(reasons).toHaveLength(4);
		expect(feedback).not.toMatch(/north|south|ea\.t|3/);
	});

	it.each([
		['(unclosed', /cannot be used/],
		['a(?=b)', /no lookaround/],
		['/secret/i', /without the slashes/],
	])('refuses the pattern %s when the policy loads', async (pattern, message) => {
		await expect(guarded({ kind: 'text', deny: [pattern] })).rejects.toThrow(message);
	});
});
