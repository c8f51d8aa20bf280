import fc from 'fast-check';
import { changesBetween } from '../../src/base/json/changes';
import { reviewPage } from '../../src/web/review';
import { editable, indented, visible } from '../../src/web/review/text';
import { pending, STORED } from '../engine/approval/support';

const SEEDED = { seed: 5, numRuns: 300 };
const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constant('"><b>&lt;'));

const pageOf = (answer, workflow = 'Refunds') =>
	reviewPage({ workflow, deadline: 0, timeZone: 'UTC', further: 0, token: 't', answers: [answer] });

test('shows the call, why it is held, the reason, the counter-position and the evidence', () => {
	const html = pageOf(pending());
	const { premise, counterPosition, decision } = STORED;
	const parts = [premise, ...Object.values(counterPosition), decision.reasons[0].code];
	for (const part of [...parts, 'ORD-1001', 'get_order', '800']) expect(html).toContain(part);
});

test('no text from an agent adds markup to the page', () => {
	const tagsWith = (text) => {
		const call = { name: text, args: { [text]: text, list: [text] } };
		const reasons = [{ code: 'a.b', path: text, message: text }];
		const evidence = [{ tool: text, args: call.args, excerpt: text }];
		const decision = { call, reasons, evidence };
		const offer = pending({ decision, premise: text, counterPosition: { [text]: text } });
		const html = pageOf({ ...offer, comment: text, typed: text, problem: text }, text);
		return html.match(/<(?!\/?mark>|wbr>)\/?\w*|"/g);
	};
	const plain = tagsWith('x');
	fc.assert(
		fc.property(anyText, (text) => void expect(tagsWith(`x${text}`)).toEqual(plain)),
		SEEDED,
	);
});

test.each([
	['\u202E', '202E'],
	['\u200B', '200B'],
	['\u00A0', '00A0'],
	['\u3164', '3164'],
	['\uFE0F', 'FE0F'],
	['\u{E0041}', 'E0041'],
	['\uD800', 'D800'],
	['\0', '0000'],
])('names the unseen character %j', (character, code) => {
	expect(visible(`a${character}b`).text).toBe(`<bdi>a<mark>U+${code}</mark>b</bdi>`);
});

test('leaves the letters of any language as they are', () => {
	expect(visible('Grüße שלום 返金 🙂\n\tend').text).not.toContain('<mark>');
});

test('the arguments in the edit field read back as the same value', () => {
	fc.assert(
		fc.property(fc.dictionary(anyText, anyText, { noNullPrototype: true }), (args) => {
			const shown = editable(indented(args));
			expect(shown).not.toMatch(/[\p{Cf}\r]/u);
			expect(changesBetween(args, JSON.parse(shown))).toEqual([]);
		}),
		SEEDED,
	);
});

test('a diff names what was changed, added and removed, at any depth', () => {
	const before = { same: [{ a: 1, b: 2 }], to: { name: 'A', city: 'X' }, gone: null, amount: 5 };
	const after = {
		same: [{ b: 2, a: 1 }],
		to: { name: 'B', city: 'X' },
		amount: '5',
		constructor: 0,
	};

	expect(changesBetween(before, after)).toEqual([
		{ path: 'to.name', from: 'A', to: 'B' },
		{ path: 'gone', from: null },
		{ path: 'amount', from: 5, to: '5' },
		{ path: 'constructor', to: 0 },
	]);
});
