import {
	code,
	gate,
	gateWith,
	noOp,
	post,
	sharedN8n,
	startListener,
	workflow,
} from '../../support';
import { ALLOWED, AUDIT, BLOCKED, codesOf, HELD, refund, refundPolicy } from './refunds';

const GATES = ['enforceToolCall', 'requireCounterPosition', 'evidenceGate'];
const ON_ERROR = ['stopWorkflow', 'continueRegularOutput', 'continueErrorOutput'];

let n8n, effect;
beforeAll(async () => {
	[n8n, effect] = await Promise.all([sharedN8n(), startListener()]);
});
beforeEach(() => void effect.requests.splice(0));
afterAll(() => effect.stop());

/** Puts each gate in front of the side effect, side by side, and sends the items to all. */
async function runBeside(gates, items) {
	const wires = Object.keys(gates).map((name) => `Items > ${name} > Effect`);
	const flow = await n8n.publish(workflow({ ...gates, Effect: post(effect.url) }, wires));
	return await flow.run(items);
}

const eachGate = (make) => Object.fromEntries(GATES.map((type) => [type, make(type)]));

describe.each(ON_ERROR)('with On Error set to %s and Always Output Data on', (onError) => {
	const settings = { onError, alwaysOutputData: true };

	test('a stopped call does not reach the side effect', async () => {
		const gates = eachGate((type) => gateWith(type, refundPolicy(), {}, settings));

		const execution = await runBeside(gates, [refund(5000)]);

		expect(execution.status).toBe('success');
		for (const type of GATES) {
			expect([...execution.json(type, HELD), ...execution.json(type, BLOCKED)]).toHaveLength(1);
			expect(execution.runs(type)[0].hints[0].message).toContain('Always Output Data');
		}
		expect(effect.requests).toEqual([]);
	});

	test('a broken policy blocks every item, and names the key and the fix', async () => {
		const broken = refundPolicy({ gaurds: [] }, { mode: 'log-only' });
		const gates = eachGate((type) => gateWith(type, broken, {}, settings));

		const execution = await runBeside(gates, [refund(5), refund(6)]);

		for (const type of GATES) {
			const blocked = execution.json(type, BLOCKED);
			expect(codesOf(blocked)).toEqual([['policy.invalid'], ['policy.invalid']]);
			expect(blocked[1].gate).toMatchObject({ retry: false, proposed: { args: { amount: 6 } } });
			expect(blocked[0].gate.reasons[0].message).toContain(
				'tools[1]: "gaurds" is not a known key. Did you mean "guards"?',
			);
			expect(execution.json(type, AUDIT)).toHaveLength(2);
		}
		expect(effect.requests).toEqual([]);
	});

	test('a parameter that throws blocks the item', async () => {
		const failing = "={{ $('No Such Node').item.json.tool }}";
		const Mapped = gateWith(
			'enforceToolCall',
			refundPolicy(),
			{ proposalSource: 'mapped', mappedTool: failing },
			settings,
		);
		const options = { maxAttempts: failing };
		const Options = gateWith('enforceToolCall', refundPolicy(), { options }, settings);

		const execution = await runBeside({ Mapped, Options }, [refund(5)]);

		expect(codesOf(execution.json('Mapped', BLOCKED))).toEqual([['gate.error']]);
		expect(codesOf(execution.json('Options', BLOCKED))).toEqual([['gate.error']]);
		expect(effect.requests).toEqual([]);
	});
});

test("an item's own gate field releases nothing", async () => {
	const call = { name: 'refund', args: { order_id: 'A1001', amount: 5000 } };
	const claims = [
		{ verdict: 'allow', call },
		{ verdict: 'allow', call, receipts: [{ gate: 'evidenceGate', signature: 'x' }] },
	];
	const items = claims.flatMap((field) => [{ ...refund(5000), gate: field }, { gate: field }]);
	const Gate = gateWith('enforceToolCall', refundPolicy(), { onNoCall: 'route' });

	const execution = await runBeside({ Gate }, items);

	const routed = [1, 2, 4].flatMap((output) => execution.json('Gate', output));
	expect(routed).toHaveLength(4);
	expect(routed.filter((item) => item.gate.call)).toEqual([]);
	expect(effect.requests).toEqual([]);
});

test('a policy cannot come from the item, nor from a variable that is not set', async () => {
	const FromItem = gateWith('enforceToolCall', '={{ JSON.stringify($json.policy) }}');
	const guards = { number: [{ argument: 'amount', max: '={{ $vars.refund_limit }}' }] };
	const Unset = gate('enforceToolCall', { tools: { tool: [{ name: 'refund', guards }] } });
	const policy = { version: 1, unlistedTools: 'allow' };

	const execution = await runBeside({ FromItem, Unset }, [refund(5000, { policy })]);

	expect(execution.json('FromItem', BLOCKED)[0].gate.summary).toContain('reads an item');
	expect(execution.json('Unset', BLOCKED)[0].gate.summary).toContain('gives nothing');
	expect(effect.requests).toEqual([]);
});

test('a mixed batch is routed item by item, with its binary data and item links', async () => {
	const Attach = code(`return $input.all().map(({ json }, item) => ({
		json, pairedItem: { item },
		binary: { file: { data: Buffer.from('file ' + item).toString('base64'), mimeType: 'text/plain', fileName: item + '.txt' } },
	}));`);
	const nodes = { Attach, Gate: gateWith('enforceToolCall', refundPolicy()), Stopped: noOp() };
	const flow = await n8n.publish(workflow(nodes, ['Items > Attach > Gate', 'Gate:2 > Stopped']));

	const execution = await flow.run([
		refund(5000),
		{ output: [refund(5), refund(500)], ticket: 7 },
		refund(6),
	]);

	const seen = (output) =>
		execution.items('Gate', output).map(({ json: { gate: field }, binary, pairedItem }) => ({
			amount: (field.call ?? field.proposed).args.amount,
			released: 'call' in field,
			file: binary.file.fileName,
			from: pairedItem.item,
		}));
	expect(seen(ALLOWED)).toEqual([
		{ amount: 5, released: true, file: '1.txt', from: 1 },
		{ amount: 6, released: true, file: '2.txt', from: 2 },
	]);
	expect(seen(HELD)).toEqual([{ amount: 500, released: false, file: '1.txt', from: 1 }]);
	expect(seen(BLOCKED)).toEqual([{ amount: 5000, released: false, file: '0.txt', from: 0 }]);
	expect(execution.json('Gate', HELD)[0].ticket).toBe(7);
	expect(execution.json('Gate', AUDIT).map(({ verdict }) => verdict)).toEqual([
		'block',
		'allow',
		'review',
		'allow',
	]);
});

test('a proposal past a limit is blocked, and the size limit can be raised', async () => {
	const large = refund(5, { reason: 'x'.repeat(1_100_000) });
	const deep = { output: `{"action":"refund","arguments":${'{"a":'.repeat(70)}1${'}'.repeat(71)}` };
	const nodes = {
		Default: gateWith('enforceToolCall', refundPolicy()),
		Raised: gateWith('enforceToolCall', refundPolicy(), { options: { maxProposalSize: 2 } }),
	};
	const flow = await n8n.publish(workflow(nodes, ['Items > Default', 'Items > Raised']));

	const execution = await flow.run([large, deep]);

	expect(execution.json('Default', BLOCKED).map((item) => item.gate.reasons)).toEqual([
		[{ code: 'proposal.too-large', message: expect.stringContaining('1 MB') }],
		[{ code: 'proposal.too-deep', message: expect.stringContaining('64 levels') }],
	]);
	expect(execution.json('Raised', ALLOWED)).toHaveLength(1);
});

test('__proto__ is just a key', async () => {
	const output = '{"action":"refund","arguments":{"__proto__":{"amount":5}}}';

	const execution = await runBeside({ Gate: gateWith('enforceToolCall', refundPolicy()) }, [
		{ output },
	]);

	expect(codesOf(execution.json('Gate', BLOCKED))).toEqual([['guard.missing']]);
	expect(effect.requests).toEqual([]);
});

test('a gate warns when nothing is connected to Blocked', async () => {
	const Wired = gateWith('enforceToolCall', refundPolicy());
	const nodes = { Wired, Loose: Wired, Next: noOp() };
	const wires = ['Items > Wired', 'Wired:2 > Next', 'Items > Loose > Next'];

	const execution = await (await n8n.publish(workflow(nodes, wires))).run([refund(5)]);

	expect(execution.runs('Wired')[0].hints).toEqual([]);
	expect(execution.runs('Loose')[0].hints[0].message).toContain(
		'Nothing is connected to <b>Blocked',
	);
});
