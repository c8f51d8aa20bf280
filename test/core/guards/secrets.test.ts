import { createHash, generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { checkSecrets } from '../../../src/core/guards/secrets/check';
import { redactSecrets, redactText } from '../../../src/base/secrets/redact';

const filler = (length) => 'aB3dE6gH9jK2mN5p'.repeat(8).slice(0, length);
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const codes = (value) => checkSecrets(value).map(({ code }) => code);

const GITHUB = ['ghp', filler(36)].join('_');
const VISA = ['4111', '1111', '1111', '1111'];
const CREDENTIALS = {
	'an AWS access key': ['AK', 'IA', filler(16).toUpperCase()].join(''),
	'a GitHub token': GITHUB,
	'a GitLab token': ['glpat', filler(20)].join('-'),
	'a Google API key': ['AI', 'za', filler(35)].join(''),
	'an Anthropic API key': ['sk', 'ant', 'api03', filler(90)].join('-'),
	'an OpenAI API key': ['sk', 'proj', filler(100)].join('-'),
	'an API key': ['sk', filler(48)].join('-'),
	'a Stripe key': ['sk', 'live', filler(24)].join('_'),
	'a Slack token': ['xoxb', '1234567890', filler(24)].join('-'),
	'an npm token': ['npm', filler(36)].join('_'),
	'a JSON Web Token': [base64url({ alg: 'HS256' }), base64url({ sub: '1' }), filler(43)].join('.'),
	'a private key': generateKeyPairSync('ed25519')
		.privateKey.export({ type: 'pkcs8', format: 'pem' })
		.toString()
		.trim(),
};

describe('the secrets guard', () => {
	it.each(Object.entries(CREDENTIALS))('finds and redacts %s, and never echoes it', (name, key) => {
		const findings = checkSecrets({ body: `Use ${key} to sign in.` });
		expect(findings).toMatchObject([{ code: 'secrets.credential', path: 'body' }]);
		expect(findings[0].message).toContain(name);
		expect(JSON.stringify(findings)).not.toContain(key.slice(-12));
		expect(redactText(`Use ${key} to sign in.`)).toBe('Use [redacted] to sign in.');
	});

	it.each([
		`Authorization: Bearer ${filler(32)}`,
		`Authorization: Basic ${filler(24)}`,
		`postgres://app:${filler(12)}@db.example.com/app`,
		`aws_secret_access_key = ${filler(40)}`,
		`https://example.com/?q=key%20${GITHUB}`,
		JSON.stringify(`line\n${GITHUB}`),
	])('finds a credential by its surroundings (%#)', (text) => {
		expect(codes(text)).toEqual(['secrets.credential']);
		expect(redactText(text)).not.toContain(filler(12));
	});

	it.each([
		VISA.join(''),
		VISA.join(' '),
		`Pay with ${VISA.join('-')}.`,
		`${VISA.join(' ')} 12/29 123`,
		`In 2025 ${VISA.join(' ')} expires`,
		`For order ${VISA.join(' ')}`,
		['3782', '822463', '10005'].join(' '),
		['5555', '5555', '5555', '4444'].join(''),
		`card number: 4${'2'.repeat(12)}`,
		Number(VISA.join('')),
	])('finds a card number (%#)', (value) => {
		expect(codes({ note: value })).toEqual(['secrets.card-number']);
	});

	it.each([
		'4111111111111112',
		`Order #${VISA.join('')} has shipped`,
		`0.${VISA.join('')}`,
		`9400 ${VISA.join(' ')} 0000`,
		`4${'2'.repeat(12)}`,
		'Call +1 415 555 0132',
		'a task-management-application-for-teams',
		'sk-learn-is-a-library-for-machine-learning',
		'Send Bearer YOUR_ACCESS_TOKEN_GOES_HERE',
		'postgres://user:${PASSWORD}@localhost:5432/app',
		'https://example.com:8443/people/@ada',
		'-----BEGIN PUBLIC KEY-----',
		'I forgot my password',
	])('lets %s pass', (text) => {
		expect(codes({ text })).toEqual([]);
		expect(redactText(text)).toBe(text);
	});

	it('reads a key as a label', () => {
		expect(codes({ order_id: VISA.join(''), trackingNumber: VISA.join('') })).toEqual([]);
	});

	it('lets timestamps, UUIDs and hashes pass', () => {
		const time = fc.integer({ min: 1e12, max: 2.2e12 });
		const harmless = fc.oneof(
			time,
			time.map((ms) => `${ms}123 ${ms}123456 ${new Date(ms).toISOString()}`),
			fc.uuid(),
			fc.string().map((text) => createHash('sha256').update(text).digest('hex')),
			fc.string().map((text) => createHash('sha512').update(text).digest('base64')),
		);
		fc.assert(
			fc.property(harmless, (value) => codes({ value }).length === 0),
			{ seed: 1, numRuns: 3000 },
		);
	});

	it('names the place at any depth, and hides a key that is the secret', () => {
		const findings = checkSecrets({ rows: [{ note: GITHUB }], [GITHUB]: 1 });
		expect(findings.map(({ path }) => path)).toEqual(['rows[0].note', '["[redacted]"]']);
	});

	it('does not block on the name of a key alone', () => {
		expect(codes({ password: 'correct horse', url: '/list?page_token=abc' })).toEqual([]);
	});
});

describe('redactSecrets', () => {
	it('returns the same object when it finds nothing', () => {
		const value = { a: [1, NaN, 'text', { b: null }], tokens: 3, password: '' };
		expect(redactSecrets(value)).toBe(value);
	});

	it('copies only what changes, and leaves the original alone', () => {
		const value = { clean: { a: 1 }, list: ['x', GITHUB], card: Number(VISA.join('')) };
		const redacted = redactSecrets(value);
		expect(redacted).toEqual({ clean: { a: 1 }, list: ['x', '[redacted]'], card: '[redacted]' });
		expect(redacted.clean).toBe(value.clean);
		expect(value.list[1]).toBe(GITHUB);
	});

	it('redacts by name, in objects, header pairs and text', () => {
		expect(
			redactSecrets({
				dbPassword: 'a',
				headers: [{ name: 'X-Api-Key', value: 'b' }],
				text: '{"password":"c d"} ?access_token=e&page=2',
			}),
		).toEqual({
			dbPassword: '[redacted]',
			headers: [{ name: 'X-Api-Key', value: '[redacted]' }],
			text: '{"password":"[redacted]"} ?access_token=[redacted]&page=2',
		});
	});

	it('redacts each of two cards in a row', () => {
		expect(redactText(`${VISA.join(' ')} ${VISA.join(' ')}`)).toBe('[redacted] [redacted]');
	});

	it('treats __proto__ as a key', () => {
		const redacted = redactSecrets(JSON.parse('{"__proto__":{"secret":"a"},"b":1}'));
		expect(JSON.stringify(redacted)).toBe('{"__proto__":{"secret":"[redacted]"},"b":1}');
		expect(Object.getPrototypeOf(redacted)).toBe(Object.prototype);
	});

	it('survives any depth', () => {
		const deep = JSON.parse(`${'['.repeat(50_000)}${']'.repeat(50_000)}`);
		expect(JSON.stringify(redactSecrets(deep))).toContain('[redacted]');
	});
});
