import { generateKeyPairSync } from 'node:crypto';
import { generateKey } from '../../src/core/trail/keys';
import { keyringOf } from '../../src/store/keys';

const pem = generateKey();
const line = pem.split('\n')[1];
const [publicKey] = keyringOf({ privateKey: pem }).publicKeys;

it.each([
	['with spaces for line breaks', pem.replaceAll('\n', ' ')],
	['without line breaks', pem.replaceAll('\n', '')],
	['as a JSON string', JSON.stringify(pem)],
	['with a BOM and CRLF', `\ufeff${pem.replaceAll('\n', '\r\n')}`],
	['as its middle line alone', ` ${line} `],
])('reads a key that was pasted %s', (_, privateKey) => {
	expect(keyringOf({ privateKey }).publicKeys).toEqual([publicKey]);
});

it('reads several retired keys, and derives secrets from the private ones only', () => {
	const retiredKeys = `${generateKey().replaceAll('\n', '')}${pem}, ${publicKey}`;
	const keyring = keyringOf({ privateKey: generateKey(), retiredKeys });
	expect(keyring.publicKeys.slice(2)).toEqual([publicKey, publicKey]);
	expect(keyring.derive('receipts')).toHaveLength(3);
	expect(keyring.derive('receipts')[0].equals(keyring.derive('runs')[0])).toBe(false);
});

const exported = ({ privateKey }, options = {}) =>
	privateKey.export({ format: 'pem', type: 'pkcs8', ...options });

it.each([
	['is empty', ' '],
	['is a public key', publicKey],
	['cut short', line.slice(0, -4)],
	['cut short', line + line],
	['not an Ed25519 key', exported(generateKeyPairSync('x25519'))],
	[
		'passphrase',
		exported(generateKeyPairSync('ed25519'), { cipher: 'aes-256-cbc', passphrase: 'x' }),
	],
	['SSH key', pem.replaceAll('PRIVATE', 'OPENSSH PRIVATE')],
])('says "%s" of an unusable key, without showing it', (cause, privateKey) => {
	expect(() => keyringOf({ privateKey })).toThrow(cause);
	expect(() => keyringOf({ privateKey })).not.toThrow(line.slice(24, 40));
});
