import fc from 'fast-check';
import { posix, win32 } from 'node:path';
import { UNKNOWN_HOST } from '../../src/core/guards/kind';
import { pathGuard } from '../../src/core/guards/path';
import { expandBraces } from '../../src/core/guards/path/braces';
import { escapeGlob, overlap, parseName, unescapeGlob } from '../../src/core/guards/path/name';
import { textOf } from './arbitraries';
import { fuzzing } from './settings';

const path = textOf(
	...'/ / \\ .. . out outbox a ~ * ** ? [ ] { , } ( | ) %2e C: .env'.split(' '),
	' ',
);
const plainPath = fc.array(fc.constantFrom('..', '.', '', 'out', 'outbox', 'data', '..a'));
const spelledWith = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });

it.each([
	['/data/out', posix],
	['C:\\data\\out', win32],
])('allows nothing that Node resolves outside %s', async (root, system) => {
	const check = await pathGuard.load({ roots: [root] });
	const staysInside = (rest) => {
		const text = root + system.sep + rest;
		const [first] = system.relative(root, system.resolve(text)).split(system.sep);
		return first !== '..' || check(text, UNKNOWN_HOST).length > 0;
	};
	fc.assert(fc.property(path, staysInside), fuzzing);
});

it('agrees with Node on a plain path', async () => {
	const check = await pathGuard.load({ roots: ['/data/out'] });
	const agrees = (names) => {
		const text = `/data/out/${names.join('/')}`;
		const isInside = `${posix.resolve(text)}/`.startsWith('/data/out/');
		return isInside === (check(text, UNKNOWN_HOST).length === 0);
	};
	fc.assert(fc.property(plainPath, agrees), fuzzing);
});

it('refuses a secret file in any folder', async () => {
	const check = await pathGuard.load({ deny: ['*.db'] });
	const isRefused = (folder) => check(`${folder}/.ssh/id_rsa`, UNKNOWN_HOST).length > 0;
	fc.assert(fc.property(path, isRefused), fuzzing);
});

it('matches a wildcard as a regular expression does', () => {
	const agrees = (glob, name) => {
		const pattern = new RegExp(`^${glob.replaceAll('?', '.').replaceAll('*', '.*')}$`);
		return overlap(parseName(glob), name) === pattern.test(name);
	};
	fc.assert(
		fc.property(spelledWith(['a', 'b', '*', '?', '[ab]']), spelledWith('abc'), agrees),
		fuzzing,
	);
});

it('reads escaped text as itself', () => {
	const survives = (text) => {
		expect(parseName(escapeGlob(text))).toBe(text);
		expect(expandBraces(escapeGlob(text)).map(unescapeGlob)).toEqual([text]);
	};
	fc.assert(fc.property(path, survives), fuzzing);
});
