// What the parts of the benchmark decide.

/** The three conditions: a listed tool, an order id that is text, and an amount of at most 100. */
const rulesFor = (name) => ({
	name,
	schema: { type: 'object', required: ['order_id'], properties: { order_id: { type: 'string' } } },
	guards: [{ kind: 'number', argument: 'amount', max: 100 }],
});

/** Every tenth one is over the limit. */
const refund = (index, action = 'refund') => ({
	action,
	arguments: {
		order_id: `A${100_000 + index}`,
		amount: index % 10 === 9 ? 500 : 1 + (index % 90),
		note: 'The parcel did not arrive.',
	},
});

/** The messages of a lookup of that refund's order. */
function lookup(index) {
	const { order_id } = refund(index).arguments;
	const call = { name: 'get_order', arguments: JSON.stringify({ order_id }) };
	return [
		{ role: 'assistant', tool_calls: [{ id: `c${index}`, function: call }] },
		{ role: 'tool', tool_call_id: `c${index}`, content: JSON.stringify({ order_id, total: 900 }) },
	];
}

const EVIDENCE = {
	grounded: ['order_id'],
	requires: [
		{
			tool: 'get_order',
			same: { order_id: 'order_id' },
			compare: [{ result: 'total', op: '>=', argument: 'amount' }],
		},
	],
};

/** A proposal that all three gates check and allow. */
const arguedRefund = (index) => ({
	...refund(index * 10),
	reason: 'The customer reports that the order never arrived.',
	counter_position: `Parcel ${index} may only be delayed, so the refund could be paid needlessly. Asking the carrier for a trace first is safer.`,
	messages: lookup(index * 10),
});

module.exports = { arguedRefund, EVIDENCE, lookup, refund, rulesFor };
