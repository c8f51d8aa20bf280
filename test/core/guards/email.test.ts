import { codesOf, guarded } from './guarded';

const internal = {
	kind: 'email',
	domains: ['@Example.com', '*.example.org', 'bücher.example'],
	addresses: ['Kim@partner.example'],
};

describe('the email guard', () => {
	it.each(
		[
			'ada@example.com',
			" O'Neil+news@EXAMPLE.COM ",
			'Dr. Ada Lovelace <ada@example.com>',
			'"Lovelace, Ada" <ada@example.com>, bob@eu.example.org',
			'"ada@example.com" <ada@example.com>',
			'Zoë <zoë@xn--bcher-kva.example>',
			'ada@example.com (Ada)',
			'ada@example.com; bob@example.com;',
			['kim@partner.example', 'ada@example.com, bob@example.com'],
		].map((value) => [value]),
	)('allows %j', async (value) => {
		expect(await codesOf(internal, value)).toEqual([]);
	});

	it.each([
		['eve@example.com.other.example', 'email.recipient'],
		['eve@notexample.com', 'email.recipient'],
		['eve@mail.example.com', 'email.recipient'],
		['eve@example.org', 'email.recipient'],
		['eve@ex\u0430mple.com', 'email.recipient'],
		['eve@partner.example', 'email.recipient'],
		['\u212aim@partner.example', 'email.recipient'],
		['ada@example.com, eve@other.example', 'email.recipient'],
		['ada@example.com;eve@other.example', 'email.recipient'],
		[['ada@example.com', 'eve@other.example'], 'email.recipient'],
		['ada@example.com\r\nBcc: eve@other.example', 'email.ambiguous'],
		['"a\nb" <ada@example.com>', 'email.ambiguous'],
		['"ada@example.com" <eve@other.example>', 'email.ambiguous'],
		['"x, eve@other.example, y" <ada@example.com>', 'email.ambiguous'],
		['ada@example.com (eve@other.example)', 'email.ambiguous'],
		['"eve@other.example"@example.com', 'email.ambiguous'],
		['eve%other.example@example.com', 'email.ambiguous'],
		['=?utf-8?q?eve=40other.example?=@example.com', 'email.ambiguous'],
		['<@other.example:ada@example.com>', 'email.ambiguous'],
		['eve@example(x).com', 'email.ambiguous'],
		['eve@ｅxample.com', 'email.ambiguous'],
		['ada@example.com <eve@other.example>', 'email.invalid'],
		['ada@example.com eve@other.example', 'email.invalid'],
		['eve@other.example@example.com', 'email.invalid'],
		['Ada', 'email.invalid'],
		[`${'('.repeat(200)}ada@example.com`, 'email.invalid'],
		['', 'email.invalid'],
		[[], 'email.invalid'],
		[[{ address: 'ada@example.com' }], 'guard.type'],
	])('stops %j with %s', async (value, code) => {
		expect(await codesOf(internal, value)).toEqual([code]);
	});

	it('lets an optional argument be empty', async () => {
		const { codes } = await guarded({ ...internal, optional: true });
		expect([undefined, '', []].flatMap(codes)).toEqual([]);
	});

	it('counts recipients across a list and its texts', async () => {
		const { codes } = await guarded({ kind: 'email', maxRecipients: 2 });
		expect(codes('"A, B" <a@a.example>, b@b.example')).toEqual([]);
		expect(codes(['a@a.example, b@b.example', 'c@c.example'])).toEqual(['email.too-many']);
	});

	it('offers an outsider for review, but not a header hidden behind many of them', async () => {
		const { decision } = await guarded({ ...internal, onFail: 'review' });
		const outsiders = (count) => Array.from({ length: count }, (_, n) => `e${n}@other.example`);
		expect(decision(outsiders(1)).verdict).toBe('review');
		expect(decision(outsiders(1)).feedback).not.toMatch(/example/);
		expect(decision([...outsiders(50), 'a@example.com\nBcc: x']).verdict).toBe('block');
		expect(decision(outsiders(1001)).verdict).toBe('block');
	});

	it.each([
		[{ domains: ['ada@example.com'] }, /goes in addresses/],
		[{ addresses: ['*@example.com'] }, /goes in domains/],
	])('refuses %j when the policy loads', async (options, message) => {
		await expect(guarded({ kind: 'email', ...options })).rejects.toThrow(message);
	});
});

describe('what would be slow to parse', () => {
	const named = (name) => Array(1000).fill(`${name} <ada@example.com>`);

	it('refuses an entry full of comments', async () => {
		expect(await codesOf(internal, `${'(a)'.repeat(50)}ada@example.com`)).toEqual([
			'email.invalid',
		]);
	});

	it('refuses a mass of long names, even under review, and reads a mass of real ones', async () => {
		const { decision } = await guarded({ ...internal, onFail: 'review' });

		expect(decision(named('a '.repeat(200)))).toMatchObject({
			verdict: 'block',
			reasons: [{ code: 'email.too-many' }],
		});
		expect(decision(named('Ada Lovelace (Research)')).verdict).toBe('allow');
	});
});
