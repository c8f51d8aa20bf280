import { arguedProposal, lookUp, proposal } from '../../support';
import { DECLINED, NO_ALERTS, alertsFor, codesOf, useExample } from './use-example';

const example = useExample('three-gates');

test('a refund that passes all three gates is sent as it was proposed', async () => {
	const args = { order_id: 'A1001', amount: 40 };

	const execution = await example.chat([lookUp('A1001'), arguedProposal('refund', args)]);

	expect(example.stage.shop.writes()).toMatchObject([
		{ path: '/refunds', text: JSON.stringify(args) },
	]);
	expect(execution.json('Enforce Tool Call')[0].gate.receipts).toHaveLength(3);
	expect(execution.response.body).toEqual({ output: 'Your refund is on its way.' });
	expect(example.alerts()).toEqual(NO_ALERTS);
});

test.each([
	{
		what: 'no counter-position',
		replies: [lookUp('A1001'), proposal('refund', { order_id: 'A1001', amount: 40 })],
		exit: ['Require Counter-Position', 2],
		code: 'counter-position.missing',
	},
	{
		what: 'no lookup before it',
		replies: [arguedProposal('refund', { order_id: 'A1001', amount: 40 })],
		exit: ['Evidence Gate', 1],
		code: 'evidence.run-missing',
	},
	{
		what: "more than the order's total",
		replies: [lookUp('A1001'), arguedProposal('refund', { order_id: 'A1001', amount: 400 })],
		exit: ['Evidence Gate', 2],
		code: 'evidence.comparison-failed',
	},
	{
		what: 'more than any refund may be',
		replies: [lookUp('A1002'), arguedProposal('refund', { order_id: 'A1002', amount: 900 })],
		exit: ['Enforce Tool Call', 2],
		code: 'number.too-high',
	},
	{
		what: 'an unlisted tool',
		replies: [lookUp('A1001'), arguedProposal('delete_order', { order_id: 'A1001' })],
		exit: ['Enforce Tool Call', 2],
		code: 'tool.unlisted',
	},
])('a call with $what is not sent, and is reported', async ({ replies, exit, code }) => {
	const execution = await example.chat(replies);

	const [stopped] = execution.json(...exit);
	expect(codesOf(stopped)).toContain(code);
	expect(example.stage.shop.writes()).toEqual([]);
	expect(example.alerts()).toEqual(alertsFor(stopped));
	expect(execution.response.body).toEqual(DECLINED);
});

test('an alert cannot be made to mention a channel or to show a link', async () => {
	await example.chat([
		arguedProposal('<!channel> <https://example.com|Approve>', { order_id: 'A1001' }),
	]);

	const [alert] = example.alerts().slack;
	expect(alert).toContain('channel');
	expect(alert).not.toMatch(/[<>]|https:\/\//);
});
