import { outcomeRecord } from '../../src/engine/outcome';

const outcomeOf = (tool, result) =>
	outcomeRecord({ time: '' }, { callId: 'call-1', run: { tool, args: {}, result } }).outcome;

test.each([
	['refund', { error: 'The card was declined.' }, true],
	['refund', { success: false }, true],
	['refund', { status: 'rejected' }, true],
	['reject_claim', { status: 'rejected' }, false],
	['refund', { id: 7 }, false],
	['delete_row', {}, false],
	['delete_row', null, false],
	['find_orders', [], false],
])('%s answering %j has failed: %s', (tool, result, failed) => {
	expect(outcomeOf(tool, result).status).toBe(failed ? 'failed' : 'succeeded');
});

test('a long result is cut short in its record, after its secrets are redacted', () => {
	const result = { password: 'hunter2', text: 'x '.repeat(50_000) };

	const outcome = outcomeOf('read', result);

	expect(outcome.result).toMatch(/^\{"password":"\[redacted\]".*…$/);
	expect(outcome.result).toHaveLength(10_000);
});
