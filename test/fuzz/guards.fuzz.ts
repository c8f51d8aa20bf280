import fc from 'fast-check';
import { checkSecrets } from '../../src/core/guards/secrets/check';
import { redactSecrets, redactText } from '../../src/base/secrets/redact';
import { guarded } from '../core/guards/guarded';
import { jsonObject, textOf } from './arbitraries';
import { fuzzing } from './settings';

/** A good value, with some pieces put in at some places. */
function spoilt(good, ...pieces) {
	const edit = fc.tuple(fc.nat(good.length), fc.constantFrom(...pieces));
	return fc
		.array(edit, { maxLength: 4 })
		.map((edits) =>
			edits.reduce((text, [at, piece]) => text.slice(0, at) + piece + text.slice(at), good),
		);
}

it('an allowed URL leads to the listed host and path for two parsers', async () => {
	const { codes } = await guarded({ kind: 'url', hosts: ['a.example'], paths: ['/v1'] });
	const pieces = [...'/\\@:?#.; \t\n', '..', '/../', '%2e', '%2f', '%40', 'b.example', '。'];
	const property = fc.property(spoilt('https://a.example/v1/x', ...pieces), (url) => {
		if (codes(url).length > 0) return;
		// The second is the regular expression of RFC 3986.
		const hosts = [new URL(url).host, /^[^:]+:\/\/([^/?#]*)/.exec(url)[1]];
		for (const host of hosts) expect(host).toMatch(/^a\.example\.?:?$/);
		expect(new URL(url).pathname).toMatch(/^\/+v1(\/|$)/);
	});
	fc.assert(property, fuzzing);
});

it('allowed recipients hold no line break, and no address at another domain', async () => {
	const { codes } = await guarded({ kind: 'email', domains: ['a.example'] });
	const pieces = [...'"\\(),;:<>@ .\n', 'e@b.example', ', e@b.example', '(c)'];
	const property = fc.property(spoilt('"A, B" <a@a.example>, b@a.example', ...pieces), (text) => {
		if (codes(text).length === 0)
			expect(text).not.toMatch(/\n|@(?!a\.example(?![.]?\w))\s*[^\s"]*\.\w/);
	});
	fc.assert(property, fuzzing);
});

describe('secrets', () => {
	const secret = fc.constantFrom(
		['ghp', 'aB3'.repeat(12)].join('_'),
		['AK', 'IA', 'Q7'.repeat(8)].join(''),
		['5555', '5555', '5555', '4444'].join('-'),
	);
	const noise = textOf('sk-', 'eyJ', '://', 'Bearer ', 'token=', ...'":@.- \n', '4111', 'order');

	it('are found and redacted among any text', () => {
		const property = fc.property(noise, secret, noise, (before, secret, after) => {
			const text = `${before}, ${secret}, ${after}`;
			expect(checkSecrets(text)).not.toEqual([]);
			expect(redactText(text)).not.toContain(secret);
		});
		fc.assert(property, fuzzing);
	});

	it('are redacted under any key, and the original is left alone', () => {
		const property = fc.property(jsonObject, secret, (object, secret) => {
			const value = Object.fromEntries(Object.entries(object).map(([k, v]) => [k, [v, secret]]));
			const original = JSON.stringify(value);
			expect(JSON.stringify(redactSecrets(value))).not.toContain(secret);
			expect(JSON.stringify(value)).toBe(original);
		});
		fc.assert(property, fuzzing);
	});
});
