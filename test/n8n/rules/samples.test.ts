// The samples of docs/rules.md, in a real n8n.
import { gateWith } from '../../support';
import { DISCOUNTS, FRIDAY, KNOWN_RECIPIENTS, PERSONAL_DATA, QUANTITY, RECENT } from './samples';
import { enforcing, fatesOf, proposing, publishGate } from './support';

async function recordsOf(Gate, items, settings = {}) {
	return (await (await publishGate(Gate, { settings })).run(items)).json('Gate', 3);
}
const fates = async (policy, items, settings?) =>
	fatesOf(await recordsOf(enforcing(policy), items, settings));

test('only managers may give over 10%, and over 50% needs two approvers', async () => {
	const giving = (role, percent) => proposing('discount', { percent }, [], { role });
	const items = [
		giving('clerk', 10),
		giving('clerk', 11),
		giving('manager', 50),
		giving('manager', 51),
		giving(undefined, 5),
	];

	const records = await recordsOf(enforcing(DISCOUNTS), items);

	expect(fatesOf(records)).toEqual([
		'allow',
		'review: managers only',
		'allow',
		'review: four eyes',
		'review: managers only',
	]);
	expect(records.map(({ approvers }) => approvers)).toEqual([
		undefined,
		undefined,
		undefined,
		2,
		undefined,
	]);
});

test('the order is under 30 days old, by ISO text or a Unix time', async () => {
	const forms = (days) => {
		const time = Date.now() - days * 86_400_000;
		return [new Date(time).toISOString(), Math.floor(time / 1000), time];
	};
	const items = [...forms(29), ...forms(31)].map((created) =>
		proposing('refund', { order_id: 'A1' }, [['get_order', { order_id: 'A1' }, [{ created }]]]),
	);

	expect(await fates(RECENT, items)).toEqual([
		...Array(3).fill('allow'),
		...Array(3).fill('block: recent orders'),
	]);
});

test('the day and the hour are those of the workflow’s time zone', async () => {
	// The two zones are 25 hours apart, so the sample is moved to the day and the hour of the first.
	const [there, elsewhere] = ['Pacific/Kiritimati', 'Pacific/Pago_Pago'];
	const local = new Date(Date.now() + 14 * 3_600_000);
	const [{ rules, name }] = FRIDAY.tools;
	const days = [local, new Date(local.getTime() + 600_000)].map((time) => time.getUTCDay());
	const when = rules[0].when.replace('== 5', `in [${days}]`);
	const require = rules[0].require.replace('16', '0');
	const policy = { version: 1, tools: [{ name, rules: [{ ...rules[0], when, require }] }] };

	const deploy = [proposing('deploy', {})];
	expect(await fates(policy, deploy, { timezone: there })).toEqual(['block: quiet weekends']);
	expect(await fates(policy, deploy, { timezone: elsewhere })).toEqual(['allow']);
});

test('a recipient is in our domain or came from the CRM', async () => {
	const found = ['find_customer', { name: 'Carla' }, [{ email: 'carla@example.org' }]];
	const read = ['read_inbox', {}, [{ email: 'eve@example.net' }]];
	const items = [
		{ to: 'Carla <Carla@example.org>, "Bo, Sales" <bo@example.com>' },
		{ to: ['bo@example.com'], bcc: 'eve@example.net' },
		{ to: 'eve@example.net, bo@example.com' },
		{ to: '"bo@example.com" <eve@example.net>' },
	].map((args) => proposing('send_email', args, [found, read]));

	expect(await fates(KNOWN_RECIPIENTS, items)).toEqual([
		'allow',
		...Array(3).fill('review: known recipients'),
	]);
});

test('no personal data leaves for an outside address', async () => {
	const text = 'Pay to DE89 3704 0044 0532 0130 00';
	const items = [
		{ to: 'bo@example.com', text },
		{ to: 'eve@example.net', text: 'Hello' },
		{ to: 'bo@example.com', cc: 'Eve <eve@example.net>', text },
	].map((args) => proposing('send_email', args));

	expect(await fates(PERSONAL_DATA, items)).toEqual([
		'allow',
		'allow',
		'block: personal data stays inside',
	]);
});

test('a quantity in text is capped, by version 1 too', async () => {
	const items = ['2', '5', '10', 'many'].map((quantity) => proposing('order', { quantity }));
	const expected = ['allow', 'allow', 'block: small orders', 'block: small orders'];

	expect(await fates(QUANTITY, items)).toEqual(expected);
	expect(fatesOf(await recordsOf(gateWith('enforceToolCall', QUANTITY), items))).toEqual(expected);
});

test('version 1 says why a rule gets no trusted value', async () => {
	const [record] = await recordsOf(gateWith('enforceToolCall', DISCOUNTS), [
		proposing('discount', { percent: 1 }),
	]);

	expect(record.verdict).toBe('review');
	expect(record.reasons[0].message).toContain('which Enforce Tool Call has from version 2');
});
