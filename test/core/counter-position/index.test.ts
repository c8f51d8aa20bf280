import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { assessCounterPosition } from '../../../src/core/counter-position';
import { verdictOf } from '../../../src/core/decision';
import { ENGLISH } from './english';
import { casesOf, outcomeOf } from './example';

const SOUND = {
	why_wrong: 'The carrier may have left the parcel with a neighbour.',
	assumption: 'Nobody has refunded this order yet.',
	safer_alternative: 'Pull the tracking record first.',
};

function assess(counterPosition, { args = { order_id: 'A1' }, seen = {} } = {}) {
	const proposal = {
		call: { name: 'refund', args },
		reason: 'The parcel never came.',
		counterPosition,
	};
	return assessCounterPosition(proposal, seen);
}
const codes = (...given: Parameters<typeof assess>) =>
	assess(...given).findings.map(({ code }) => code);

describe('the shape', () => {
	test.each([undefined, null, '', ' \n', {}, [], true, 7])('blocks %j as missing', (value) => {
		expect(codes(value)).toEqual(['counter-position.missing']);
	});

	test.each([
		['JSON text', JSON.stringify(SOUND)],
		[
			'keys in another case',
			{
				whyWrong: SOUND.why_wrong,
				Assumption: SOUND.assumption,
				'Safer alternative': SOUND.safer_alternative,
			},
		],
		['a part as a list', { ...SOUND, why_wrong: [SOUND.why_wrong, 'It may be late.'] }],
		[
			'an alternative as a call',
			{ ...SOUND, safer_alternative: { action: 'get_tracking', arguments: { id: 'A1' } } },
		],
		['free text as a list', Object.values(SOUND)],
		['a check', { ...SOUND, check: { tool: 'get_order', args: { order_id: 'A1' } } }],
	])('reads %s', (_name, value) => {
		expect(assess(value)).toEqual({ findings: [], checks: ['counter-position'] });
	});

	test('names each absent field, and tells the agent what belongs there', () => {
		expect(assess({ why_wrong: SOUND.why_wrong, assumption: null }).findings).toMatchObject([
			{
				path: 'counter_position.assumption',
				feedback: expect.stringContaining('take for granted'),
			},
			{
				path: 'counter_position.safer_alternative',
				feedback: expect.stringContaining('risk less'),
			},
		]);
	});

	test('refuses a text past the limit, and names the limit', () => {
		expect(assess('word '.repeat(200_000)).findings).toMatchObject([
			{ code: 'counter-position.too-long', message: expect.stringContaining('20,000') },
		]);
	});

	test('judges a call with very large arguments', () => {
		const args = { order_id: 'A1', note: '可能'.repeat(400_000), ids: Array(50_000).fill('x') };
		expect(codes(SOUND, { args })).toEqual([]);
	});
});

describe('one text on several calls', () => {
	test('is blocked on the second call, whatever its case and punctuation', () => {
		const seen = {};
		const shouted = { ...SOUND, why_wrong: `${SOUND.why_wrong.toUpperCase()}!!` };
		expect(codes(SOUND, { seen })).toEqual([]);
		const later = JSON.parse(JSON.stringify(seen));
		expect(codes(shouted, { seen: later, args: { order_id: 'B2' } })).toEqual([
			'counter-position.reused',
		]);
	});

	test('passes on a retry of the first call', () => {
		const seen = {};
		assess(SOUND, { seen });
		assess(SOUND, { seen, args: { order_id: 'B2' } });
		expect(codes(SOUND, { seen })).toEqual([]);
	});
});

describe('what could not be checked', () => {
	const saying = (words: string) => [
		{
			check: 'counter-position',
			path: 'counter_position',
			message: expect.stringContaining(words),
		},
	];

	test.each([
		['Finnish', 'Rahat on ehkä jo palautettu. Tarkista tiliote.'],
		['Polish', 'Zamówienie mogło już zostać zwrócone, więc lepiej sprawdzić historię.'],
		['Romanian', 'Coletul poate fi la un vecin. Mai bine întrebăm curierul înainte de rambursare.'],
	])('a text in %s passes, and says that only its shape was checked', (_name, text) => {
		expect(assess(text)).toMatchObject({ findings: [], unchecked: saying('shape only') });
	});

	test('a text in German says that its subject was not checked', () => {
		expect(
			assess('Das Paket könnte beim Nachbarn liegen. Besser zuerst nachfragen.'),
		).toMatchObject({
			findings: [],
			unchecked: saying('about this call'),
		});
	});

	test('so does an English text with a reason in another language', () => {
		const call = { name: 'refund', args: {} };
		const proposal = {
			call,
			reason: 'Paketti ei koskaan saapunut perille.',
			counterPosition: SOUND,
		};
		expect(assessCounterPosition(proposal, {}).unchecked).toEqual(saying('about this call'));
	});
});

test('sends a call to review when the agent advises against it', () => {
	const { findings } = assess({
		...SOUND,
		why_wrong: 'She signed for it. This should not go ahead.',
	});
	expect(verdictOf(findings)).toBe('review');
});

test('gives the same outcome in capitals, with a BOM, CRLF, invisible or full-width letters', () => {
	const wide = (letter: string) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0);
	const variants = [
		(text: string) => text.toUpperCase(),
		(text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`,
		(text: string) => text.replace(/(?<=s)(?=t\w+ )/g, '\u200b'),
		(text: string) => text.replace(/[jq]/g, wide),
	];
	const cases = casesOf(ENGLISH).filter(({ sample }) => Array.isArray(sample));
	for (const { call, reason, sample, outcome } of cases) {
		for (const vary of variants) {
			expect([sample, outcomeOf(call, reason, sample.map(vary))]).toEqual([sample, outcome]);
		}
	}
});

test('never allows a reason repeated as all three parts, in any script', () => {
	fc.assert(
		fc.property(fc.string({ unit: 'grapheme', maxLength: 60 }), (text) => {
			const call = { name: 'refund', args: {} };
			expect(outcomeOf(call, text, [text, text, text])).not.toBe('allow');
		}),
		{ seed: 1, numRuns: 300 },
	);
});

test('gives any JSON value a verdict that this gate has an output for', () => {
	fc.assert(
		fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
			expect(['allow', 'review', 'block']).toContain(verdictOf(assess(value).findings));
		}),
		{ seed: 1, numRuns: 300 },
	);
});

test('no phrase of a word list repeats without bound, so matching stays linear', () => {
	const folder = join(__dirname, '../../../src/core/counter-position/data');
	const lists = readdirSync(folder).map((name) =>
		JSON.parse(readFileSync(join(folder, name), 'utf8')),
	);
	const phrases = lists.flatMap((list) => Object.values<string[]>(list.cues).flat());
	expect(phrases.filter((phrase) => /\+|,\}/.test(phrase))).toEqual([]);
});
