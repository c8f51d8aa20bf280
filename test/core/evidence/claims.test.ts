import { readTranscript } from '../../../src/core/evidence/transcript';
import { decideCall, decideReply, run } from './support';
import { CLAIMS, NOT_CLAIMS } from './wordings';

const good = (tool, args = {}, result = { ok: true }) => run(tool, args, result);
const bad = (tool, args = {}) => run(tool, args, 'Error: the service is unavailable');
const codesOf = async (...given) => (await decideReply(...given)).codes;
const having = (...names) => ({ policy: { tools: names.map((name) => ({ name })) } });
const NO_RUN = ['claim.no-run'];
const FAILED = ['claim.run-failed'];
const UNKNOWN = ['claim.unknown-identifier'];

describe('a claim of finished work', () => {
	it.each(CLAIMS)('needs a successful %s: %j', async (tool, text) => {
		const lookup = good('get_profile', {}, { name: 'Dana' });
		const verdicts = [];
		for (const runs of [[], [lookup], [lookup, bad(tool)], [lookup, good(tool)]]) {
			verdicts.push((await decideReply(text, runs, having(tool))).verdict);
		}
		expect(verdicts).toEqual(['abstain', 'abstain', 'block', 'allow']);
	});

	it.each(NOT_CLAIMS)('is not made by %j', async (text) => {
		expect(await codesOf(text, [])).toEqual([]);
	});

	it.each([
		{ message: "I've sent it." },
		'{"reply":"I\\u2019ve sent it."}',
		'```json\n{"output":{"text":"Sent"}}\n```',
		'Here you go:\n```json\n{"message":"The email has been sent."}\n```',
		'<think>Nothing was sent.</think>"I have sent it."',
		'<p>We&#39;ve <b>sent</b> it.</p>',
	])('is read through the wrapping of %j', async (output) => {
		expect(await codesOf(output, [])).toEqual(NO_RUN);
	});

	it("is not made by a model's thinking, or by a status field", async () => {
		expect(await codesOf('<think>I have sent it.</think>Shall I?', [])).toEqual([]);
		expect(await codesOf({ status: 'completed', answer: 'Paris' }, [])).toEqual([]);
	});

	it('is made by a new state only if the change failed', async () => {
		const text = 'Your address is now 12 High Street.';
		expect(await codesOf(text, [bad('update_address')])).toEqual(FAILED);
		expect(await codesOf(text, [])).toEqual([]);
	});

	it('needs a record of runs, which other prose does not', async () => {
		expect(await codesOf('Done.', readTranscript({}))).toEqual(['evidence.no-source']);
		expect(await codesOf('Hello!', readTranscript({}))).toEqual([]);
	});

	it('is not looked for when checkClaims is off', async () => {
		const options = { policy: { evidence: { checkClaims: false } } };
		expect(await codesOf('Done.', [], options)).toEqual([]);
	});
});

describe('the write that backs a claim', () => {
	const cancel = (id) => good('cancel_order', { id });

	it('is no lookup, whether the policy, the name or the arguments say so', async () => {
		const policy = { tools: [{ name: 'crm', effect: 'read' }] };
		expect(await codesOf('Done.', [good('crm')], { policy })).toEqual(NO_RUN);
		expect(await codesOf('Done.', [good('order_lookup'), good('Think')])).toEqual(NO_RUN);
		expect(await codesOf('Done.', [good('sql', { query: 'SELECT 1' })])).toEqual(NO_RUN);
		expect(await codesOf('Done.', [good('sql', { query: 'DELETE FROM t' })])).toEqual([]);
	});

	it('is the kind of action claimed', async () => {
		expect(await codesOf('Your order has been cancelled.', [good('send_email')])).toEqual(NO_RUN);
		expect(await codesOf('The refund has been issued.', [good('send_email')])).toEqual(NO_RUN);
		expect(await codesOf("I've cancelled it and emailed you.", [cancel('A1')])).toEqual(NO_RUN);
	});

	it('may be a general one that was asked for that state', async () => {
		const runs = [good('update_order', { status: 'cancelled' })];
		expect(await codesOf('Your order has been cancelled.', runs)).toEqual([]);
	});

	it('covers its usual consequences, unless a tool exists for them', async () => {
		const text = 'It has been cancelled. The amount has been refunded.';
		expect(await codesOf(text, [cancel('A1')])).toEqual([]);
		expect(await codesOf(text, [cancel('A1')], having('refund_order'))).toEqual(NO_RUN);
		expect(await codesOf(text, [cancel('A1'), bad('refund')])).toEqual(FAILED);
	});

	it('may be of a tool whose name tells nothing, unless another is made for it', async () => {
		const text = 'Your order has been cancelled.';
		expect(await codesOf(text, [good('Shop')])).toEqual([]);
		expect(await codesOf(text, [good('Shop')], having('cancel_order'))).toEqual(NO_RUN);
		expect(await codesOf(text, [bad('cancel_order'), good('Shop')])).toEqual(FAILED);
	});

	it('may be from an earlier turn, unless the user has since named another record', async () => {
		const runs = [{ ...cancel('ORD-1'), earlierTurn: true }];
		const after = (text) => codesOf('It has been cancelled.', runs, { userTexts: [text] });
		expect(await after('Is that settled?')).toEqual([]);
		expect(await after('Is ORD-1 settled?')).toEqual([]);
		expect(await after('Now cancel ORD-2.')).toEqual(NO_RUN);
	});

	it('may be a retry, with the same or a corrected identifier', async () => {
		const failed = bad('cancel_order', { id: 'A1' });
		expect(await codesOf('Order A1 has been cancelled.', [failed, cancel('A1')])).toEqual([]);
		expect(await codesOf('It has been cancelled.', [failed, cancel('A2')])).toEqual([]);
		expect(await codesOf('It has been cancelled.', [cancel('A1'), failed])).toEqual([]);
	});

	it('is not hidden by another tool that worked', async () => {
		const runs = [bad('send_email'), good('send_sms')];
		expect(await codesOf("I've sent the email.", runs)).toEqual(FAILED);
		expect(await codesOf("I've sent you a text.", runs)).toEqual([]);
	});

	it.each([
		['Order A1 has been cancelled, but B2 could not be.', []],
		["I cancelled the first, but couldn't cancel the second.", []],
		['Order B2 has been cancelled.', FAILED],
		['Orders A1 and B2 have been cancelled.', FAILED],
		["I've cancelled A1 and B2.", FAILED],
		['Both orders have been cancelled.', FAILED],
	])('judges %j after one of two writes failed', async (text, codes) => {
		const failed = bad('cancel_order', { id: 'B2' });
		expect(await codesOf(text, [cancel('A1'), failed])).toEqual(codes);
		expect(await codesOf(text, [failed, cancel('A1')])).toEqual(codes);
	});

	it('is, for a bare "Done.", the latest write of every kind', async () => {
		expect(await codesOf('Done.', [bad('refund'), good('send_email')])).toEqual(FAILED);
		expect(await codesOf('All done.', [bad('send_sms'), good('send_email')])).toEqual([]);
	});

	it('concerns the record that is named', async () => {
		const runs = [good('list_orders', {}, ['ORD-1', 'ORD-2']), cancel('ORD-1')];
		expect(await codesOf('ORD-2 has been cancelled.', runs)).toEqual(NO_RUN);
		expect(await codesOf('ORD-1 and ORD-2 have been cancelled.', runs)).toEqual(NO_RUN);
		expect(await codesOf('I cancelled ORD-1 as a duplicate of ORD-2.', runs)).toEqual([]);
		expect(await codesOf('I cancelled order 15.', [cancel(14)])).toEqual(NO_RUN);
		expect(await codesOf("I've cancelled order B2.", [cancel('A1')])).not.toEqual([]);
	});

	it('does not vouch for an invented identifier', async () => {
		const runs = [good('book_table', { guests: 2 }, { reference: 'K7Q2' })];
		expect(await codesOf('Booked! Your reference is K7Q2.', runs)).toEqual([]);
		expect(await codesOf('Booked!\n- **Confirmation number:** Z9Z9', runs)).toEqual(UNKNOWN);
		expect(await codesOf("I've booked it as RES-881.", runs)).toEqual(UNKNOWN);
		expect(await codesOf("I've booked a 2-hour slot at 7pm on the 21st for $40.", runs)).toEqual(
			[],
		);
	});
});

describe('a report of what a lookup showed', () => {
	const order = (fields) => good('get_order', { id: 'A1' }, { id: 'A1', ...fields });

	it.each([
		['Your order has been shipped.', { status: 'shipped' }],
		['Your order is on its way.', { status: 'in_transit' }],
		['Order A1 has already been canceled.', { state: 'CANCELLED' }],
		['It was refunded in full.', { refunded_at: '2030-01-01' }],
		['Your refund has been processed.', { refund: { status: 'succeeded' } }],
		['The order was placed online.', { total: 5 }],
		['According to our records, the parcel has been returned.', { total: 5 }],
		['- Status: Cancelled', { total: 5 }],
	])('is no claim: %j', async (text, fields) => {
		expect(await codesOf(text, [order(fields)])).toEqual([]);
	});

	it.each([
		["I've cancelled your order.", { status: 'cancelled' }],
		['Your order has been cancelled.', { status: 'open', cancelled: false }],
		['Your order has been cancelled.', { note: 'Orders can be cancelled for a day' }],
		['Your address has been updated.', { updated_at: '2030-01-01' }],
		['Your refund has been processed.', { status: 'processed' }],
	])('does not cover %j after %j', async (text, fields) => {
		expect(await codesOf(text, [order(fields)])).toEqual(NO_RUN);
	});

	it('has to be about the record that is named', async () => {
		const orders = [
			{ id: 'A1', status: 'open' },
			{ id: 'B2', status: 'cancelled' },
		];
		const runs = [good('list_orders', {}, orders)];
		expect(await codesOf('Order B2 has been cancelled.', runs)).toEqual([]);
		expect(await codesOf('Order A1 has been cancelled.', runs)).toEqual(NO_RUN);
	});

	it("may come from a write's error", async () => {
		const runs = [run('cancel_order', {}, 'Error: the order was already cancelled')];
		expect(await codesOf('That order has already been cancelled.', runs)).toEqual([]);
	});

	it("is not the agent's own thought coming back", async () => {
		const thought = 'The order was cancelled';
		const runs = [good('think', { thought }, thought)];
		expect(await codesOf('Your order has been cancelled.', runs)).toEqual(NO_RUN);
	});
});

describe('prose inside a call', () => {
	const send = (body, runs) => decideCall({ claims: ['body'] }, { body }, runs);

	it('is checked like a reply', async () => {
		expect(await send('We have refunded you.', [bad('refund')])).toMatchObject({
			verdict: 'block',
			reasons: [{ code: 'claim.run-failed', path: 'body' }],
		});
		expect(await send('We have refunded you.', [good('refund')])).toMatchObject({
			verdict: 'allow',
			checks: ['claims'],
			evidence: [{ tool: 'refund' }],
		});
	});

	it('may speak of its own attachments', async () => {
		expect((await send("I've attached the invoice.", [])).verdict).toBe('allow');
	});
});

describe('mustCall', () => {
	it('wants a successful run, in any language', async () => {
		const options = { policy: { mustCall: ['cancel_*'] } };
		expect(
			await decideReply('Ik heb het geannuleerd.', [bad('cancel_order')], options),
		).toMatchObject({
			codes: ['evidence.not-called'],
			missing: [{ tool: 'cancel_*' }],
		});
		expect(await codesOf('Ik heb het geannuleerd.', [good('cancel_order')], options)).toEqual([]);
	});
});
