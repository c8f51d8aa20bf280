import { code, gateWith, node, sharedN8n, workflow } from '../../support';
import {
	ALLOWED,
	AUDIT,
	BLOCKED,
	codesOf,
	HELD,
	lookup,
	OBJECTION,
	refund,
	refundPolicy,
} from './refunds';

const medium = refundPolicy({ risk: 'medium' });
const high = refundPolicy({ risk: 'high' });
const proposal = (amount = 50) =>
	refund(amount, { counter_position: OBJECTION, messages: lookup() });

const gates = (policy) => ({
	Objection: gateWith('requireCounterPosition', policy),
	Evidence: gateWith('evidenceGate', policy),
	Enforce: gateWith('enforceToolCall', policy),
});

async function run(nodes, wires, items = [proposal()]) {
	const n8n = await sharedN8n();
	return await (await n8n.publish(workflow(nodes, wires))).run(items);
}

const tamper = (statement) =>
	code(`return $input.all().map(({ json }) => { ${statement}; return { json }; });`);

test('a medium risk call is released with its receipts, under one call id', async () => {
	const execution = await run(gates(medium), ['Items > Objection > Evidence > Enforce']);

	const [{ gate }] = execution.json('Enforce', ALLOWED);
	expect(gate.call).toEqual({ name: 'refund', args: { order_id: 'A1001', amount: 50 } });
	expect(gate.receipts.map((receipt) => receipt.node)).toEqual([
		'Objection',
		'Evidence',
		'Enforce',
	]);
	expect(execution.json('Objection', AUDIT)[0].callId).toBe(gate.idempotencyKey);
	expect(execution.json('Enforce', AUDIT)).toMatchObject([
		{
			version: 1,
			kind: 'decision',
			executionId: execution.id,
			callId: gate.callId,
			premise: proposal().reason,
			counterPosition: OBJECTION,
			evidence: [{ tool: 'get_order' }],
			verdict: 'allow',
		},
	]);
});

test('a high risk call with both receipts goes to Review, and without one is blocked', async () => {
	const nodes = { Early: gateWith('enforceToolCall', high), ...gates(high) };

	const execution = await run(nodes, [
		'Items > Objection > Evidence > Enforce',
		'Objection > Early',
	]);

	expect(codesOf(execution.json('Enforce', HELD))).toEqual([['approval.required']]);
	expect(execution.json('Early', BLOCKED)[0].gate.summary).toContain('receipt from Evidence Gate');
});

test('a receipt from a log-only gate, or one that made no check, satisfies no tier', async () => {
	const nodes = {
		Objection: gateWith('requireCounterPosition', { version: 1, mode: 'log-only' }),
		Evidence: gateWith('evidenceGate', { version: 1 }),
		Enforce: gateWith('enforceToolCall', high),
	};

	const execution = await run(nodes, ['Items > Objection > Evidence > Enforce']);

	const [first, second] = execution.json('Enforce', BLOCKED)[0].gate.reasons;
	expect(first.message).toContain('"Objection" is in log-only mode');
	expect(second.message).toContain('"Evidence" made no check');
});

test.each([
	['an argument of the released call', 'json.gate.call.args.amount = 51', 'receipt.changed'],
	['an argument of the proposal', 'json.arguments.amount = 51', 'receipt.changed'],
	['the counter-position', 'json.gate.counterPosition = "none"', 'receipt.changed'],
	['a receipt', 'json.gate.receipts[0].checks.push("more")', 'receipt.invalid'],
	['the list of receipts', 'json.gate.receipts.shift()', 'receipt.invalid'],
])('changing %s between gates blocks the call', async (_what, statement, expected) => {
	const nodes = { ...gates(medium), Tamper: tamper(statement) };

	const execution = await run(nodes, ['Items > Objection > Evidence > Tamper > Enforce']);

	expect(codesOf(execution.json('Enforce', BLOCKED))[0][0]).toBe(expected);
	expect(execution.json('Enforce', ALLOWED)).toEqual([]);
});

test('receipts release a call once, whether the item is copied or gated again', async () => {
	const Copy = code('return [$input.first(), $input.first()].map(({ json }) => ({ json }));');
	const nodes = { ...gates(medium), Copy, Again: gateWith('enforceToolCall', medium) };

	const execution = await run(nodes, ['Items > Objection > Copy > Enforce > Again']);

	expect(execution.json('Enforce', ALLOWED)).toHaveLength(1);
	expect(codesOf(execution.json('Enforce', BLOCKED))).toEqual([['receipt.reused']]);
	expect(codesOf(execution.json('Again', BLOCKED))).toEqual([['receipt.reused']]);
});

test('receipts from another execution do not count', async () => {
	const earlier = await run(gates(medium), ['Items > Objection']);

	const execution = await run(gates(medium), ['Items > Enforce'], earlier.json('Objection'));

	expect(execution.json('Enforce', BLOCKED)[0].gate.summary).toContain('another execution');
});

test('a stale receipt does not count', async () => {
	const policy = { ...medium, receiptMaxAgeSeconds: 0.5 };
	const nodes = { ...gates(policy), Wait: node('wait', 1.1, { amount: 1, unit: 'seconds' }) };

	const execution = await run(nodes, ['Items > Objection > Wait > Enforce']);

	expect(codesOf(execution.json('Enforce', BLOCKED))[0][0]).toBe('receipt.stale');
});

test('an abstention wired into Enforce Tool Call gets Review at best', async () => {
	const unseen = (amount) => ({ ...proposal(amount), messages: [] });
	const wires = ['Items > Evidence', 'Evidence:1 > Enforce'];

	const execution = await run(gates(refundPolicy()), wires, [unseen(50), unseen(5000)]);

	expect(codesOf(execution.json('Enforce', HELD))).toEqual([
		expect.arrayContaining(['evidence.run-missing', 'receipt.held']),
	]);
	expect(codesOf(execution.json('Enforce', BLOCKED))[0][0]).toBe('number.too-high');
});

test('a blocked call wired into Enforce Tool Call stays blocked', async () => {
	const wires = ['Items > Objection', 'Objection:2 > Enforce'];

	const execution = await run(gates(refundPolicy()), wires, [refund(50)]);

	expect(codesOf(execution.json('Enforce', BLOCKED))).toEqual([['receipt.blocked']]);
});

test('several calls in one item pass a row of gates once each', async () => {
	const item = { output: JSON.stringify([refund(10), refund(20), refund(90)]), messages: lookup() };

	const execution = await run(gates(refundPolicy()), ['Items > Evidence > Enforce'], [item]);

	expect(execution.json('Enforce').map(({ gate }) => gate.call.args.amount)).toEqual([10, 20]);
	expect(codesOf(execution.json('Evidence', BLOCKED))).toEqual([['evidence.comparison-failed']]);
});
