import { outcomeRecord, reportsError } from '../../src/engine/outcome';

test.each([
	['refund', { error: 'The card was declined.' }, true],
	['refund', { success: false }, true],
	['refund', { status: 'rejected' }, true],
	['reject_claim', { status: 'rejected' }, false],
	['refund', { id: 7 }, false],
	['delete_row', {}, false],
])('%s answering %j has failed: %s', (tool, result, failed) => {
	expect(reportsError({ tool, args: {}, result })).toBe(failed);
});

test('a long result is cut short in its record, after its secrets are redacted', () => {
	const result = { password: 'hunter2', text: 'x '.repeat(50_000) };

	const { outcome } = outcomeRecord({ time: '' }, 'call-1', { tool: 'read', args: {}, result });

	expect(outcome.result).toMatch(/^\{"password":"\[redacted\]".*…$/);
	expect(outcome.result).toHaveLength(10_000);
});
