export const [ALLOWED, HELD, BLOCKED, AUDIT, NO_CALL] = [0, 1, 2, 3, 4];

export const OBJECTION = {
	why_wrong: 'The parcel may only be delayed, so the customer could get both goods and money.',
	assumption: 'The carrier has declared the parcel lost.',
	safer_alternative: 'Ask the carrier for a trace first, and refund on Friday if it finds nothing.',
};

export const refund = (amount, extra = {}) => ({
	action: 'refund',
	reason: 'The customer reports that the order never arrived.',
	arguments: { order_id: 'A1001', amount },
	...extra,
});

export const lookup = (order = { order_id: 'A1001', total: 80 }) => [
	{
		role: 'assistant',
		tool_calls: [
			{ id: 'c1', function: { name: 'get_order', arguments: `{"order_id":"${order.order_id}"}` } },
		],
	},
	{ role: 'tool', tool_call_id: 'c1', content: JSON.stringify(order) },
];

export const refundPolicy = (tool = {}, top = {}) => ({
	version: 1,
	tools: [
		{ name: 'get_order', effect: 'read' },
		{
			name: 'refund',
			guards: [
				{ kind: 'number', argument: 'amount', min: 0.01, max: 2000 },
				{ kind: 'number', argument: 'amount', max: 100, onFail: 'review' },
			],
			evidence: {
				grounded: ['order_id'],
				requires: [
					{
						tool: 'get_order',
						same: { order_id: 'order_id' },
						compare: [{ result: 'total', op: '>=', argument: 'amount' }],
					},
				],
			},
			...tool,
		},
	],
	...top,
});

export const codesOf = (items) =>
	items.map(({ gate: field }) => field.reasons.map(({ code }) => code));
