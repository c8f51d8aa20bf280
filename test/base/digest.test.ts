import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { canonicalJson } from '../../src/base/digest';

test('canonical JSON is what an implementation of RFC 8785 gives', () => {
	const anyText = fc.string({ unit: 'binary' });
	const key = fc.oneof(anyText, fc.nat().map(String), fc.constantFrom('__proto__', 'toJSON'));
	const value = fc.jsonValue({ stringUnit: 'binary' });
	const wide = fc.dictionary(key, value, { maxKeys: 300, size: 'max' });

	fc.assert(
		fc.property(fc.oneof({ arbitrary: value, weight: 30 }, wide), (json) => {
			expect(canonicalJson(json)).toBe(canonicalize(json));
		}),
		{ seed: 1, numRuns: 500 },
	);
});

test('keys are ordered by their UTF-16 code units, and numbers are written shortest', () => {
	const value = { '\uFB33': -0, '😀': 1e21, 9: 1e-7, 10: '\uD800', gone: undefined };

	expect(canonicalJson(value)).toBe('{"10":"\\ud800","9":1e-7,"😀":1e+21,"\uFB33":0}');
});

test.each([NaN, Infinity])('%p has no canonical form', (number) => {
	expect(() => canonicalJson({ number })).toThrow();
});
