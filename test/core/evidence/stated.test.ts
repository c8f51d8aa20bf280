import { assessReplyEvidence } from '../../../src/core/evidence';
import { inTurns } from '../../base/turns';
import { decideReply, NOW, policyOf, run } from './support';

const policy = { evidence: { checkClaims: false, checkValues: true } };
const ORDER = run(
	'get_order',
	{ id: 'W5061109' },
	{
		id: '#W5061109',
		card: 'gift_card_4332117',
		items: [
			{ sku: 'K-2', price: 1234.5, quantity: 1 },
			{ sku: 'K-3', price: 19.99, quantity: 3 },
		],
		charge: { amount: 4250 },
	},
);
const codesOf = async (text, runs = [ORDER], more = {}) =>
	(await decideReply(text, runs, { policy, ...more })).codes;
const AMOUNT = ['value.unknown-amount'];
const IDENTIFIER = ['value.unknown-identifier'];

describe('an amount', () => {
	it.each([
		'$1,234.50',
		'1.234,50 €',
		'1\u202f234,50\u00a0€',
		"CHF 1'234.50",
		'R$ 1234,5',
		'1234.50 USD',
		'**$1,234.50**',
		'1.234,50 Euro',
	])('may be written %j, and not with another digit', async (amount) => {
		expect(await codesOf(`Preis: ${amount}.`)).toEqual([]);
		expect(await codesOf(`Preis: ${amount.replace('3', '8')}.`)).toEqual(AMOUNT);
	});

	it.each([
		['the total of a list', '$1,254.49'],
		['the total with quantities', '$1,294.47'],
		['a difference', '$1,214.51'],
		['a multiple', '3 cables for $59.97'],
		['a percentage', '10% off $1,234.50 leaves $1,111.05'],
		['a sum of what was worked out', '$59.97 for 3 cables and $42.50 make $102.47'],
		['rounded', 'about $20, and about $1,200, or $1.2k'],
		['in cents on record', '$42.50'],
		['nothing', '$0.00'],
	])('may be %s', async (_what, text) => {
		expect(await codesOf(text)).toEqual([]);
	});

	it.each(['$19.90', '$25', '$1,400', '$1,254.94', { refund_amount: 77.5 }])(
		'may not be %j',
		async (output) => {
			expect(await codesOf(output)).toEqual(AMOUNT);
		},
	);

	it('is not grounded by a date, or by a thought that comes back', async () => {
		const thought = 'I think the fee should be 75 dollars';
		const runs = [run('get_day', {}, { day: '2026-03-17' }), run('think', { thought }, thought)];
		expect(await codesOf('The fee is $17.', runs)).toEqual(AMOUNT);
		expect(await codesOf('The fee is $75.', runs)).toEqual(AMOUNT);
	});
});

describe('an identifier', () => {
	it.each(['Order #W5061109', 'order w5061109', 'Gift card 4332117', 'SKU K-2'])(
		'%j is on record',
		async (text) => {
			expect(await codesOf(text)).toEqual([]);
		},
	);

	it.each(['Order #W5061107', '訂單 W5061107', 'Code: K7Q2', 'Bestellnummer 5512', 'YAX4D7'])(
		'%j is not',
		async (text) => {
			expect(await codesOf(text)).toEqual(IDENTIFIER);
		},
	);

	it.each([
		'It plays MP3 and H.264, has 512GB, and runs GPT-4o.',
		'We open on 2026-03-04 at 10:30, and did in 1998.',
		'Call +49 30 1234567, or see https://example.com/p/8812004.',
		'What is your order number (e.g., #W0000001)?',
	])('is not seen in %j', async (text) => {
		expect(await codesOf(text)).toEqual([]);
	});
});

describe('a value', () => {
	const text = 'Your voucher ZX88120045 is worth $35.';
	const contextWith = async (around, userTexts = []) => ({
		policy: await policyOf(policy),
		transcript: { runs: [], userTexts },
		now: NOW,
		surroundings: () => around,
	});

	it('may come from the user or from the trusted values', async () => {
		expect(await codesOf(text, [])).toEqual([...IDENTIFIER, ...AMOUNT]);
		expect(await codesOf(text, [], { userTexts: ['zx88120045, for 35 dollars'] })).toEqual([]);
		expect(await codesOf(text, [], { trusted: { code: 'ZX88120045', worth: 35 } })).toEqual([]);
	});

	it("may come from the agent's prompt or its input", async () => {
		const input = { node: 'Webhook', kind: 'submitted', json: { code: 'ZX88120045' } };
		const { findings } = assessReplyEvidence(
			{ output: text },
			await contextWith({ inputs: [input], authored: ['Each voucher is worth $35.'] }),
		);
		expect(findings).toEqual([]);
	});

	it('may have its prefix from the prompt and its number from the user', async () => {
		const around = { inputs: [], authored: ['Order numbers begin with ORD.'] };
		const context = await contextWith(around, ['Where is order 881200?']);
		const codesIn = (output) =>
			assessReplyEvidence({ output }, context).findings.map(({ code }) => code);
		expect(codesIn('I will look for ORD-881200.')).toEqual([]);
		expect(codesIn('I will look for ORD-881201.')).toEqual(IDENTIFIER);
	});

	it('is looked for in a long input with pauses, and that input is read once', async () => {
		const lines = Array.from({ length: 2000 }, (_, n) => `Line ${n}`);
		const inputs = [{ node: 'Mail', kind: 'document', json: [...lines, 'ZX88120045: $35'] }];
		const context = await contextWith({ inputs, authored: [] });
		const assess = () => assessReplyEvidence({ output: text }, context).findings;

		const { result, turns } = inTurns(assess);

		expect(result).toEqual([]);
		expect(turns).toBeGreaterThan(10);
		expect(inTurns(assess)).toEqual({ result: [], turns: 1 });
	});

	it('is not checked by a policy that does not ask for it', async () => {
		expect(await decideReply(text, [])).toMatchObject({ codes: [], checks: ['claims'] });
	});
});
