import { createHash } from 'node:crypto';
import { findSecrets } from '../../../src/base/secrets/find';
import { redactText } from '../../../src/base/secrets/redact';

const filler = (length) => 'aB3dE6gH9jK2mN5p'.repeat(20).slice(0, length);
const hex = (length) => '0a1b2c3d4e5f6789'.repeat(8).slice(0, length);
const GROUPS = ['4111', '1111', '1111', '1111'];
const VISA = GROUPS.join('');
const inScript = (zero) =>
	GROUPS.join(' ').replace(/\d/g, (digit) => String.fromCharCode(zero + +digit));

it.each([
	['Airtable', `pat${filler(14)}.${hex(64)}`],
	['Meta access', `EAAG${filler(180)}`],
	['Supabase token', ['sbp', hex(40)].join('_')],
	['Supabase secret', ['sb', 'secret', filler(22), filler(8)].join('_')],
	['HubSpot', ['pat', 'eu1', hex(8), hex(4), hex(4), hex(4), hex(12)].join('-')],
	['Google refresh', `1//0${filler(100)}`],
	['Perplexity', `pplx-${filler(48)}`],
])('finds and redacts a token of %s', (name, token) => {
	expect(findSecrets(`Use ${token}.`)[0].name).toContain(name);
	expect(redactText(`Use ${token}.`)).toBe('Use [redacted].');
});

it('finds nothing in placeholders, public keys and encoded files', () => {
	const bytes = Array.from({ length: 20_000 }, (_, n) =>
		createHash('sha512').update(`${n}`).digest(),
	);
	const file = Buffer.concat(bytes).toString('base64');
	const texts = [
		file,
		file.replace(/.{76}/g, '$&\n'),
		`sb_publishable_${filler(30)}`,
		'sb_secret_your_key_goes_right_here',
		'pat-na1-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx',
	];
	expect(texts.flatMap((text) => findSecrets(text))).toEqual([]);
});

it.each([
	inScript(0xff10),
	inScript(0x660),
	...[' - ', '  ', '–', '\u2009', '\u3000', '\u200b', '_'].map((gap) => GROUPS.join(gap)),
	'4111 1111\n1111 1111',
	'card 4111-1111 1111-1111',
	'Karte: 41111111 11111111',
	'Amex 3782 8224 6310 005',
	`Card for the order: ${VISA}`,
	`Kreditkarte für die Bestellung: ${VISA}`,
	`order ${VISA} 12/29`,
	`https://example.com/pay?card=${VISA}`,
	`Visa for booking ${VISA}`,
	`Payment for the ticket: ${VISA}`,
	`Here it is: ${VISA}`,
	`PLEASE USE ${VISA}`,
])('finds the card in %j', (text) => {
	expect(findSecrets(text)).toMatchObject([{ isCard: true }]);
	expect(redactText(text)).not.toMatch(/\p{Nd}{4}/u);
});

it.each([
	...['product_id', 'recipientId', 'psid', 'ids', 'Bestellnummer'].map((key) => [VISA, key]),
	...[
		`https://example.com/posts/${VISA}`,
		`See https://example.com/photo?x=${VISA}`,
		`Seu pedido nº ${VISA} foi enviado`,
		`Ihre Sendungsnummer lautet ${VISA}`,
		`注文番号は${VISA}です`,
		`Your card was charged for order ${VISA}`,
		`/v19.0/${VISA}/messages`,
		`act_${VISA}`,
		`Your NIE ${VISA}`,
		'Société 39637265167613',
		'4111-1111 1111-1111',
		GROUPS.join('\n'),
	].map((text) => [text, 'text']),
])('takes %j under %s for an identifier', (text, key) => {
	expect(findSecrets(text, key)).toEqual([]);
});

it('redacts the whole of a long list of cards', () => {
	expect(redactText(`${VISA}, `.repeat(3000))).not.toMatch(/\d/);
});
