import { codesOf, guarded } from './guarded';

const amount = { kind: 'number', min: 0.01, max: 500 };

describe('the number guard', () => {
	it.each([0.01, 1e2, 500])('allows %d, as both bounds are included', async (value) => {
		expect(await codesOf(amount, value)).toEqual([]);
	});

	it.each([
		[0, 'number.too-low'],
		[-100, 'number.too-low'],
		[500.01, 'number.too-high'],
		[1e3, 'number.too-high'],
	])('blocks %d as %s', async (value, code) => {
		expect(await codesOf(amount, value)).toEqual([code]);
	});

	it('keeps a bound of zero', async () => {
		expect(await codesOf({ kind: 'number', min: 0 }, -1)).toEqual(['number.too-low']);
		expect(await codesOf({ kind: 'number', max: 0 }, 1)).toEqual(['number.too-high']);
	});

	it.each(['5', '1e3', '1,000', '', NaN, Infinity, true, [5], { amount: 5 }].map((one) => [one]))(
		'blocks %p as the wrong type, even where a failure only needs review',
		async (value) => {
			const { decision } = await guarded({ ...amount, onFail: 'review' });
			expect(decision(value)).toMatchObject({
				verdict: 'block',
				reasons: [{ code: 'guard.type' }],
			});
		},
	);

	it('tells the person the threshold, and not the agent', async () => {
		const { reasons, feedback, verdict } = (
			await guarded({ ...amount, onFail: 'review' })
		).decision(900);
		expect(verdict).toBe('review');
		expect(reasons[0].message).toContain('500');
		expect(feedback).not.toContain('500');
	});

	it('refuses a range that nothing can pass', async () => {
		await expect(guarded({ kind: 'number', min: 2, max: 1 })).rejects.toThrow(/min: It is above/);
	});
});
