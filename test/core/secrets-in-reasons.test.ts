import { checkItem } from '../../src/engine/check';
import { loadPolicy } from '../../src/engine/load-policy';
import { quote } from '../../src/base/text';

const secret = ['gh', 'p_', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('');
const padded = Array.from({ length: 220 }, (_, length) => `${'x'.repeat(length)} ${secret} end`);

async function shownFor(tool, items) {
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'a', ...tool }] });
	const decided = await Promise.all(items.map((item) => checkItem('tool-call', item, policy)));
	return decided.map(([{ verdict, reasons, feedback }]) => {
		expect(verdict).toBe('block');
		return JSON.stringify([reasons, feedback]);
	});
}
const withArgs = (args) => ({ name: 'a', args });
const guard = (options) => ({ guards: [{ argument: 'v', ...options }] });

test.each([
	['a value', guard({ kind: 'text', oneOf: ['a'] }), (v) => withArgs({ v })],
	['a command', guard({ kind: 'shell' }), (v) => withArgs({ v: `rm -rf ${v}` })],
	['a broken query', guard({ kind: 'sql' }), (v) => withArgs({ v: `SELECT '${v}` })],
	['an unlisted key', { unlistedArguments: 'block' }, (key) => withArgs({ [key]: 1 })],
	['a refused key', { schema: { additionalProperties: false } }, (key) => withArgs({ [key]: 1 })],
	['a doubled key', {}, (key) => withArgs(`{"${key}":1,"${key}":2}`)],
])('no reason shows the start of a secret in %s, wherever it is cut', async (_, tool, itemOf) => {
	const shown = await shownFor(tool, padded.map(itemOf));

	expect(shown.filter((text) => text.includes(secret.slice(0, 5)))).toEqual([]);
});

test('no reason shows an argument whose name says that it is a secret', async () => {
	const tool = guard({ kind: 'text', argument: 'user.password', allow: ['.{12,}'] });

	const [shown] = await shownFor(tool, [withArgs({ user: { password: 'tulip7' } })]);

	expect(shown).toContain('[redacted] matches no allowed pattern');
	expect(shown).not.toContain('tulip7');
});

test('a quotation keeps the text around a secret', () => {
	expect(quote(`use ${secret} now`)).toBe('"use [redacted] now"');
	expect(quote({ key: `use ${secret}` }, 24)).toBe('{"key":"use [redacted]"}');
	expect(quote('abcdef', 4)).toBe('"abc…"');
});
