// A tool's result of 1 MB in the shapes that are slowest to read, under each check that reads it.
const MB = 2 ** 20;

/** As many pieces as have 1 MB together, as JSON. */
function upToOneMb(piece) {
	const pieces = [];
	for (let size = 0; size < MB; size += Buffer.byteLength(JSON.stringify(pieces.at(-1))) + 1) {
		pieces.push(piece(pieces.length));
	}
	return pieces;
}

const id = (n) => `ORD-${10_000 + n}`;
const email = (n) => `customer${n}@example.com`;
const order = (n) => ({
	id: id(n),
	email: email(n),
	name: `Ada Lovelace ${n}`,
	status: n === 7 ? 'cancelled' : 'open',
	total: 20 + n / 4,
});
/** Each result holds this one, which the call and the reply are about. */
const WANTED = order(7);

const RESULTS = {
	records: () => upToOneMb(order),
	'tiny records': () => [WANTED, ...upToOneMb((n) => ({ n }))],
	numbers: () => ({ order: WANTED, points: upToOneMb((n) => (n * 7919) % 100_003) }),
	links: () => [WANTED, ...upToOneMb((n) => ({ url: `https://example.com/orders/${n}` }))],
	'records by id': () => ({
		order: WANTED,
		...Object.fromEntries(upToOneMb((n) => [`key_${n}`, { n }])),
	}),
	prose: () => ({
		order: WANTED,
		body: upToOneMb((n) => `Parcel ${n} left the depot, and is due on 14 March.`).join(' '),
	}),
	'Cyrillic prose': () => ({
		order: WANTED,
		body: upToOneMb((n) => `Посылка ${n} покинула склад и прибудет 14 марта.`).join(' '),
	}),
};

const call = (args) => ({ tool_calls: [{ name: 'send_notice', args }] });
const grounded = { tools: [{ name: 'send_notice', evidence: { grounded: ['orders[*]'] } }] };

/** For each check: the policy, and the model's output. */
const CHECKS = {
	grounded: [grounded, call({ orders: Array(20).fill([WANTED.id, WANTED.email]).flat() })],
	origin: [{ evidence: { origin: {} } }, call({ to: WANTED.email, order_id: WANTED.id })],
	sources: [
		{ evidence: { sources: { minSources: 1 } } },
		{ output: `The customer is ${WANTED.name}.` },
	],
	'claims and values': [
		{ evidence: { checkValues: true } },
		{ output: `Order ${WANTED.id} has been cancelled. Its total was $21.75.` },
	],
};

const steps = (result) => [
	{ action: { tool: 'list_orders', toolInput: {} }, observation: JSON.stringify(result) },
];

module.exports = Object.fromEntries(
	Object.entries(CHECKS).flatMap(([check, [rules, output]]) =>
		Object.entries(RESULTS).map(([shape, result]) => [
			`A result of 1 MB of ${shape}, under ${check}`,
			() => ({ gate: 'evidence', rules, item: { ...output, intermediateSteps: steps(result()) } }),
		]),
	),
);
