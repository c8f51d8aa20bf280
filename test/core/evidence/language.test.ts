import { readdirSync } from 'node:fs';
import deeds from '../../../src/core/evidence/claims/deeds.json';
import { lexicons } from '../../../src/core/evidence/language';
import { decideCall, decideReply, run } from './support';

test('every language file is loaded, and names only known deeds', () => {
	const files = readdirSync(`${__dirname}/../../../src/core/evidence/language/data`);
	expect(lexicons()).toHaveLength(files.length);
	for (const { file } of lexicons()) {
		const named = [file.verbs, file.states, file.outcomes, file.nouns].flatMap(Object.keys);
		expect(Object.keys(deeds)).toEqual(expect.arrayContaining(named));
	}
});

describe('a text in another language', () => {
	it.each([
		'Ik heb uw afspraak geannuleerd.',
		'De bestelling is verzonden en u ontvangt een bevestiging.',
		'Programarea este confirmată.',
		'Am anulat comanda și veți primi banii înapoi.',
		'La teva comanda ha estat cancel·lada, i rebràs els diners aviat.',
		'Din beställning har avbrutits.',
		'Jeg har sendt en e-mail til din kollega.',
		'Twoje zamówienie zostało anulowane.',
		'Siparişiniz iptal edildi.',
		'Pesanan Anda telah dibatalkan.',
		'Ваш заказ отменён.',
		'ご注文はキャンセルされました。',
		'您的订单 A1042 已取消。',
		'تم إلغاء طلبك.',
		'Hello, and thank you for your message. Uw bestelling werd zojuist door ons geannuleerd.',
	])('%j is allowed, and says that it was not checked', async (text) => {
		expect(await decideReply(text, [])).toMatchObject({
			verdict: 'allow',
			checks: [],
			unchecked: [{ check: 'claims', message: expect.stringContaining('German') }],
		});
	});

	it('keeps the check from counting, even beside an argument that could be read', async () => {
		const args = { subject: 'About your order', body: 'Uw bestelling werd geannuleerd.' };
		expect(await decideCall({ claims: ['subject', 'body'] }, args, [])).toMatchObject({
			checks: [],
			unchecked: [{ path: 'body' }],
		});
	});

	it('does not hide the claims of a part that can be read', async () => {
		const text = "I've cancelled it. Uw bestelling werd zojuist door ons geannuleerd.";
		expect((await decideReply(text, [])).codes).toEqual(['claim.no-run']);
	});

	it('is not remarked on when checkClaims is off', async () => {
		const options = { policy: { evidence: { checkClaims: false } } };
		expect((await decideReply('Ваш заказ отменён.', [], options)).unchecked).toBeUndefined();
	});
});

test('a text past the limit says that it was not checked in full', async () => {
	const { checks, unchecked } = await decideReply('Here is a line. '.repeat(4000), []);
	expect([checks, unchecked[0].message]).toEqual([[], expect.stringContaining('50,000')]);
});

test('an accent may be a character of its own', async () => {
	const text = 'Votre commande a été annulée.'.normalize('NFD');
	expect((await decideReply(text, [run('cancel_order', {}, 'Error: no')])).verdict).toBe('block');
});
