import fc from 'fast-check';
import { guarded } from './guarded';

const found = async (value, rule = {}) =>
	(await guarded({ kind: 'personal-data', ...rule })).decision(value).reasons;

describe('the personal-data guard', () => {
	it.each([
		['Write to ada.l+x@other.example.', 'an email address'],
		['https://a.example/?u=ada%40other.example', 'an email address'],
		['ada\u200b＠other.example', 'an email address'],
		['Her number: +49 151 23456789 12 times', 'a phone number'],
		['+14155552671', 'a phone number'],
		['0044 20 7946 0958', 'a phone number'],
		['Try (415) 555-2671.', 'a phone number'],
		['Call her on 020 7946 0958', 'a phone number'],
		['Telefonnummer: 030/901820', 'a phone number'],
		[{ mobileNumber: 4155552671 }, 'a phone number'],
		['To DE89 3704 0044 0532 0130 00 by Friday', 'an IBAN'],
		['gb82west12345698765432', 'an IBAN'],
		['4111 1111 1111 1111', 'a payment card number'],
		['He has 536-90-4399', 'a US Social Security number'],
		[{ ssn: '536904399' }, 'a US Social Security number'],
		['390.533.447-05', 'a Brazilian CPF'],
		['Con 54362315K', 'a Spanish DNI'],
		['RCCMNL83S18D969H', 'an Italian tax code'],
		['BSN: 111222333', 'a Dutch BSN'],
		['PESEL 44051401359', 'a Polish PESEL'],
	])('finds %j, and does not repeat it', async (value, name) => {
		const reasons = await found(value);
		expect(reasons).toMatchObject([{ code: 'personal-data.found' }]);
		expect(reasons[0].message).toContain(name);
		expect(reasons[0].message).not.toMatch(/\d|@/);
	});

	it.each([
		'Order 4155552671 of 2026-03-14, invoice 415-555-2671, ref 536-90-4399',
		'Call on 14.03.2026 at 10:30, or call 2026-03-14 10:30',
		'Up +1 234 567.89 to $1,234,567.00, at +49.1512345',
		'2026-03-14T10:30:00+01:00 192.168.100.200 v10.15.7 ISBN 978-3-16-148410-0',
		{ tool_call_id: '77409327-f156-42ee', phone_number_id: '106540352242922' },
		'DE89 3704 0044 0532 0130 01, BSN 111222334, 111222333',
		'git@github.com:acme/app.git, logo@2x.png, react@18.2.0, @ada, https://bot:x@a.example/',
	])('lets %j pass', async (text) => expect(await found(text)).toEqual([]));

	it('lets numbers, dates, amounts and identifiers pass', async () => {
		const { codes } = await guarded({ kind: 'personal-data' });
		const harmless = fc.oneof(
			fc.maxSafeNat().map((n) => `Your order ${n} has shipped`),
			fc.nat().map((n) => `${n} ${(n / 100).toLocaleString('de')} +${(n / 100).toFixed(2)}`),
			fc
				.integer({ min: 0, max: 4e12 })
				.map((time) => new Date(time))
				.map((date) => `${date.toISOString()} ${date.toUTCString()}`),
			fc.uuid(),
		);
		fc.assert(
			fc.property(harmless, (value) => codes(value).length === 0),
			{ seed: 1, numRuns: 2000 },
		);
	});

	it("passes the recipients' own details, wherever they stand", async () => {
		const mail = { to: ['Ada <ada@other.example>'], body: 'Sent to ADA@other.example' };
		expect(await found(mail)).toEqual([]);
		expect(await found({ to: '+4915123456789', body: 'Your phone: 0151 23456789' })).toEqual([]);
		expect(await found({ ...mail, body: 'Ask bob@other.example' })).toMatchObject([
			{ path: 'value.body' },
		]);
		expect(await found({ to: 'DE89370400440532013000 <ada@other.example>' })).toHaveLength(1);
		expect(await found({ who: 'ada@other.example' })).toHaveLength(1);
		expect(await found({ who: 'ada@other.example' }, { recipients: ['who'] })).toEqual([]);
	});

	it('passes what ignore lists, and what types leaves out', async () => {
		const signature = 'help@example.com, Tel. 030 23125000, DE89370400440532013000';
		const ignore = ['example.com', '+49 30 23125000', 'DE89 3704 0044 0532 0130 00'];
		expect(await found(signature)).toHaveLength(3);
		expect(await found(signature, { ignore })).toEqual([]);
		expect(await found(signature, { types: ['iban'] })).toHaveLength(1);
	});
});
