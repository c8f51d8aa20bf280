import { verdictOf } from '../../../src/core/decision';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { assessToolCall } from '../../../src/core/tool-call';
import { loadPolicy } from '../../../src/engine/load-policy';
import { guardsFromFields } from '../../../src/workflows/fields/guards';

const IBAN = 'DE89 3704 0044 0532 0130 00';
const internal = { kind: 'email', argument: 'to', domains: ['example.com'] };
const load = (tool) => loadPolicy({ version: 1, tools: [{ name: 'send', ...tool }] });

async function decided(tool, args) {
	const { findings } = assessToolCall({ name: 'send', args }, await load(tool), UNKNOWN_HOST);
	return [verdictOf(findings), ...findings.map(({ code }) => code)];
}
const anyOf = (guards, more = {}) => ({ guards: [{ kind: 'anyOf', guards, ...more }] });

describe('anyOf', () => {
	const rule = anyOf([internal, { kind: 'personal-data' }]);

	it('keeps personal data from an outside address, and from no other', async () => {
		expect(await decided(rule, { to: 'a@example.com', body: IBAN })).toEqual(['allow']);
		expect(await decided(rule, { to: 'b@other.example', body: 'Hello' })).toEqual(['allow']);
		expect(await decided(rule, { to: 'a@example.com, b@other.example', body: IBAN })).toEqual([
			'block',
			'email.recipient',
			'personal-data.found',
		]);
	});

	it('gives the mildest verdict, unless a reason is firm', async () => {
		const args = { to: 'b@other.example', body: IBAN };
		const mild = anyOf([internal, { kind: 'personal-data', onFail: 'review' }]);
		const reviewed = anyOf(rule.guards[0].guards, { onFail: 'review' });
		expect((await decided(mild, args))[0]).toBe('review');
		expect((await decided(reviewed, args))[0]).toBe('review');
		expect((await decided(reviewed, { ...args, to: 'a\nb' }))[0]).toBe('block');
	});

	it('is not passed by a guard whose role the call lacks', async () => {
		const guards = anyOf([{ kind: 'url' }, { kind: 'email', domains: ['example.com'] }]).guards;
		const policy = await loadPolicy({
			version: 1,
			guards,
			tools: [{ name: 'send', roles: { to: 'recipient' } }],
		});
		const call = { name: 'send', args: { to: 'b@other.example' } };
		expect(assessToolCall(call, policy, UNKNOWN_HOST).findings).toMatchObject([
			{ code: 'email.recipient' },
		]);
	});

	it('names the arguments of its guards', async () => {
		const tool = { ...rule, unlistedArguments: 'block' };
		expect(await decided(tool, { to: 'a@example.com' })).toEqual(['allow']);
	});

	it('is made by a preset', async () => {
		const guards = guardsFromFields({
			noPersonalData: [{ domains: 'example.com', argument: 'to' }],
		});
		const mail = { to: 'a@example.com', body: IBAN };
		expect(await decided({ guards }, mail)).toEqual(['allow']);
		expect((await decided({ guards }, { ...mail, cc: 'b@other.example' }))[0]).toBe('block');
		expect(
			await decided({ guards }, { to: 'b@other.example', body: 'Ask help@example.com' }),
		).toEqual(['allow']);
	});

	it.each([
		[anyOf([]), 'guards[0].guards: '],
		[anyOf([{ ...internal, domain: [] }]), 'guards[0].guards[0]'],
		[anyOf(rule.guards), 'guards[0].guards[0].kind'],
		[anyOf([{ kind: 'number', argument: 'a', min: 2, max: 1 }]), 'guards[0].guards[0].min'],
	])('names the place of a mistake (%#)', async (tool, place) => {
		await expect(load(tool)).rejects.toThrow(place);
	});
});

describe('a number that the schema makes text', () => {
	const guards = [{ kind: 'number', argument: 'items[*].quantity', max: 5 }];
	const items = { items: { properties: { quantity: { type: 'string' } } } };
	const tool = { guards, schema: { properties: { items } } };
	const order = (quantity) => ({ items: [{ quantity }] });

	it('is capped', async () => {
		expect(await decided(tool, order('2'))).toEqual(['allow']);
		expect(await decided(tool, order('5.01'))).toEqual(['block', 'number.too-high']);
	});

	it.each(['', ' 2', '1e3', '0x2', '010', '1,000', '1.000', '２', '2 dozen', '5.0000000000000001'])(
		'is refused as %j',
		async (quantity) =>
			expect(await decided(tool, order(quantity))).toEqual(['block', 'guard.type']),
	);

	it('is refused without such a schema', async () => {
		expect(await decided({ guards }, order('2'))).toEqual(['block', 'guard.type']);
	});
});
