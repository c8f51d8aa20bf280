import { TURN } from '../../../src/base/work';
import { checkItem } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';

const orders = Array.from({ length: 300 }, (_, n) => ({
	id: `ORD-${1000 + n}`,
	email: `ada${n}@example.com`,
	total: 20 + n,
}));
const step = {
	action: { tool: 'list_orders', toolInput: {} },
	observation: JSON.stringify(orders),
};
const intermediateSteps = [step, step];
const call = (args) => ({ tool_calls: [{ name: 'send_notice', args }] });
const tool = (entry) => ({ tools: [{ name: 'send_notice', ...entry }] });

/** The reason codes of an item, and whether the event loop turned before they were there. */
async function decide(rules, output) {
	const policy = await loadPolicy({ version: 1, ...rules });
	let turns = 0;
	let next = setImmediate(function count() {
		turns++;
		next = setImmediate(count);
	});
	const [{ reasons }] = await checkItem('all', { ...output, intermediateSteps }, policy);
	clearImmediate(next);
	return { codes: reasons.map(({ code }) => code), hasPaused: turns > 0 };
}

// Every step then uses up a turn, however fast the machine is.
beforeEach(() => jest.replaceProperty(TURN, 'milliseconds', Number.MIN_VALUE));

it.each([
	[
		'evidence.ungrounded',
		tool({ evidence: { grounded: ['id'] } }),
		call({ id: 'ORD-1299' }),
		call({ id: 'ORD-1300' }),
	],
	[
		'origin.untrusted',
		{ ...tool({}), evidence: { origin: {} } },
		call({ to: 'ada299@example.com' }),
		call({ to: 'ada300@example.com' }),
	],
	[
		'rule.failed',
		tool({ rules: [{ name: 'paid', require: 'args.amount <= runs[0].result[299].total' }] }),
		call({ amount: 319 }),
		call({ amount: 320 }),
	],
	[
		'value.unknown-identifier',
		{ evidence: { checkValues: true } },
		{ output: 'Order ORD-1299 comes to $319.' },
		{ output: 'Order ORD-1300 comes to $319.' },
	],
])(
	'lets the host work while it reads a result, and still finds %s',
	async (code, rules, good, bad) => {
		expect(await decide(rules, good)).toEqual({ codes: [], hasPaused: true });
		expect(await decide(rules, bad)).toEqual({ codes: [code], hasPaused: true });
	},
);
