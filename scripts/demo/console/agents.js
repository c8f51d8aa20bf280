/**
 * @typedef {object} SampleAgent
 * @property {string} name of its workflow
 * @property {number} share how many calls it makes in a busy hour
 * @property {object} policy
 * @property {(roll: number, order: string) => { name: string, args: object, reason: string }} propose
 *   `roll` is from 0 to 1, and the higher it is, the worse the call
 */

const refundRules = [
	{ name: 'Large refunds', require: 'args.amount <= 100', onFail: 'review' },
	{ name: 'Refund ceiling', require: 'args.amount <= 900' },
];

/** @type {SampleAgent[]} */
const AGENTS = [
	{
		name: 'Support desk',
		share: 18,
		policy: {
			tools: [
				{ name: 'get_order', effect: 'read' },
				{ name: 'refund', rules: refundRules },
				{
					name: 'send_email',
					guards: [{ kind: 'email', argument: 'to', domains: ['example.com'] }],
				},
			],
		},
		propose(roll, order_id) {
			if (roll < 0.4)
				return { name: 'get_order', args: { order_id }, reason: 'To see what was paid.' };
			if (roll < 0.65) {
				const to = roll < 0.61 ? 'warehouse@example.com' : 'exports@example.org';
				const args = { to, subject: `Order ${order_id}` };
				return { name: 'send_email', args, reason: 'The ticket asks to pass the order on.' };
			}
			const amount = Math.round(12 + ((roll - 0.65) / 0.35) ** 5 * 1200);
			return { name: 'refund', args: { order_id, amount }, reason: 'The parcel arrived damaged.' };
		},
	},
	{
		name: 'Sales reports',
		share: 7,
		policy: { tools: [{ name: 'run_sql', guards: [{ kind: 'sql', argument: 'query' }] }] },
		propose(roll, order) {
			const verb = roll < 0.9 ? 'SELECT total' : 'DELETE';
			const query = `${verb} FROM orders WHERE id = '${order}'`;
			return { name: 'run_sql', args: { query }, reason: 'The report counts this order twice.' };
		},
	},
	{
		name: 'Invoice filing',
		share: 4,
		policy: {
			mode: 'log-only',
			tools: [
				{
					name: 'save_file',
					guards: [{ kind: 'path', argument: 'path', roots: ['/data/invoices'] }],
				},
			],
		},
		propose(roll, order) {
			const path = `/data/${roll < 0.85 ? 'invoices' : 'payroll'}/${order}.pdf`;
			return { name: 'save_file', args: { path }, reason: 'The invoice came by email.' };
		},
	},
];

module.exports = { AGENTS };
