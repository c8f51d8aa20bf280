import { protect, protectAll } from '../../src/library';

const policy = { version: 1, unlistedTools: 'allow' };

test('a Date and a URL are checked as text, and arrive as what they were', async () => {
	const guards = [{ kind: 'url', argument: 'link', hosts: ['example.com'] }];
	const book = await protect((args) => args, {
		name: 'book',
		policy: { version: 1, tools: [{ name: 'book', guards }] },
	});
	const args = { slots: [{ start: new Date(86_400_000) }], link: new URL('https://example.com/a') };

	const running = book(args);
	args.slots[0].start.setTime(0);

	expect(await running).toStrictEqual({
		slots: [{ start: new Date(86_400_000) }],
		link: args.link,
	});
	await expect(book({ link: new URL('https://example.org/') })).rejects.toThrow('not run');
});

test.each([
	[new Date(Number.NaN), 'file.data is an invalid Date'],
	[Buffer.from('a'), 'file.data is a Buffer'],
])('a value that would arrive as something else is refused by its place', async (data, cause) => {
	const save = await protect(() => 'saved', { name: 'save', policy });

	const { decision } = await save({ file: { data } }).catch((error) => error);

	expect(decision.reasons).toEqual([
		{ code: 'proposal.malformed', message: expect.stringContaining(cause) },
	]);
});

describe('a tool that streams', () => {
	async function shop() {
		const outcomes = [];
		const functions = {
			async *find_order({ fails }) {
				yield 'The order is A1';
				yield '001.';
				if (fails) throw new Error('The line broke');
			},
			refund: () => 'Refunded',
		};
		const guards = [{ kind: 'number', argument: 'page', max: 3, optional: true }];
		const tools = [
			{ name: 'find_order', guards },
			{ name: 'refund', evidence: { grounded: ['order_id'] } },
		];
		const onRecord = ({ outcome }) => outcome && outcomes.push(outcome);
		return {
			...(await protectAll(functions, { policy: { version: 1, tools }, onRecord })),
			outcomes,
		};
	}

	test('gives its parts, awaited first or not, and they are evidence together', async () => {
		const { find_order, refund } = await shop();

		expect(await Array.fromAsync(find_order({}))).toEqual(['The order is A1', '001.']);
		expect(await Array.fromAsync(await find_order({}))).toEqual(['The order is A1', '001.']);
		expect(await refund({ order_id: 'A1001' })).toBe('Refunded');
	});

	test('does not start when its call is stopped', async () => {
		const { find_order, outcomes } = await shop();

		await expect(Array.fromAsync(find_order({ page: 9 }))).rejects.toThrow('not run');
		expect(outcomes).toEqual([]);
	});

	test('is recorded when it fails halfway, and when it is left early', async () => {
		const { find_order, outcomes } = await shop();

		await expect(Array.fromAsync(find_order({ fails: true }))).rejects.toThrow('The line broke');
		for await (const part of find_order({})) if (part) break;

		expect(outcomes).toEqual([
			{ status: 'failed', result: 'The line broke' },
			{ status: 'succeeded', result: 'The order is A1' },
		]);
	});

	test('is recorded when it is left early and then fails to clean up', async () => {
		const outcomes = [];
		async function* read() {
			try {
				yield 'A line';
			} finally {
				await Promise.reject(new Error('The file did not close'));
			}
		}
		const tools = await protectAll(
			{ read },
			{
				policy: { version: 1, tools: [{ name: 'read' }] },
				onRecord: ({ outcome }) => outcome && outcomes.push(outcome),
			},
		);
		const stream = await tools.read();
		await stream.next();

		await expect(stream.return()).rejects.toThrow('The file did not close');
		expect(outcomes).toEqual([{ status: 'failed', result: 'The file did not close' }]);
	});
});

test('says whether the name or the function is missing', async () => {
	await expect(protect(() => 1, { policy })).rejects.toThrow('The tool has no name');
	await expect(protectAll({ refund: {} }, { policy })).rejects.toThrow('"refund" is an object');
});

test.each([
	['name', './policy.json'],
	['bytes', Buffer.from(JSON.stringify(policy))],
])("says that a policy is a file's %s, and not its text", async (what, given) => {
	const cause = `It is a file's ${what}. Give its text`;

	await expect(protectAll({}, { policy: given })).rejects.toThrow(cause);
	await expect(protectAll({}, { policy, sharedPolicy: given })).rejects.toThrow(cause);
});
