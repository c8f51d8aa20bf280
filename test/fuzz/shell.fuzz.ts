import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shellGuard } from '../../src/core/guards/shell';
import { awkEffects } from '../../src/core/guards/shell/programs/awk';
import { sedEffects } from '../../src/core/guards/shell/programs/sed';
import { HOST, OPEN, READ_ONLY, WORKSPACE } from '../core/guards/shell/harness';
import { textOf } from './arbitraries';
import { fuzzing } from './settings';

const SYNTAX = [
	...String.raw`' " \ $ $( ) ( (( )) $(( { } , ; & && || | # < > << <<< E $' [[ ]] [ ] x= $x * ! :-`.split(
		' ',
	),
	...['${x', '`', '\n', ' ', ' ', ' '],
];
const PROGRAMS =
	'sh -c,find . ,-exec ,xargs ,-I,sed ,awk ,git ,tar ,cp ,cd ,env ,read ,eval ,{},--,-,..,/'.split(
		',',
	);

it('gives findings for any text, and never throws', async () => {
	const check = await shellGuard.load(WORKSPACE);
	const answers = (text) => Array.isArray(check(text, HOST));
	fc.assert(fc.property(textOf(...SYNTAX, ...PROGRAMS), answers), fuzzing);
});

describe('quoting, comments, spacing and nesting', () => {
	const spellings = [
		(character) => character,
		(character) => `'${character}'`,
		(character) => `"${character}"`,
		(character) => `\\${character}`,
		(character) => `${character}''`,
		(character) => `${character}\\\n`,
		(character) => `$'\\x${character.charCodeAt(0).toString(16)}'`,
	];
	const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
	const frames = [
		(text) => `${text} # it's "fine"\n`,
		(text) => `# a comment \\\n${text}`,
		(text) => `true && { ${text}\n}`,
		(text) => `echo "$( ${text}\n)"`,
		(text) => `if true; then ${text}\nfi`,
		(text) => `timeout 5 env A=1 sh -c ${quoted(text)}`,
		(text) => `eval ${quoted(text)}`,
	];
	const disguised = (command) =>
		fc
			.tuple(
				fc.tuple(
					...[...command].map((character) =>
						character === ' '
							? fc.constantFrom(' ', '\t', '  ', ' \\\n ')
							: fc.constantFrom(...spellings.map((spell) => spell(character))),
					),
				),
				fc.array(fc.constantFrom(...frames), { maxLength: 3 }),
			)
			.map(([pieces, around]) => around.reduce((text, frame) => frame(text), pieces.join('')));

	it.each([
		['rm -r -f build', OPEN, 'shell.destructive'],
		['RM -fR build', OPEN, 'shell.destructive'],
		['cat .ENV', OPEN, 'shell.secret-file'],
		['sort --output=a b', READ_ONLY, 'shell.write'],
		['find . -exec other {} +', READ_ONLY, 'shell.program'],
	])('never hide %s', async (command, rule, code) => {
		const check = await shellGuard.load(rule);
		const isSeen = (text) => check(text, HOST).some((finding) => finding.code === code);
		fc.assert(fc.property(disguised(command), isSeen), fuzzing);
	});

	it('never stop a harmless command', async () => {
		const check = await shellGuard.load(WORKSPACE);
		const passes = (text) => check(text, HOST).length === 0;
		fc.assert(fc.property(disguised('grep -n .env notes'), passes), fuzzing);
	});
});

describe('sed and awk', () => {
	const script = textOf(
		...String.raw`s / / \ [ ] ^ ; { } ( ) " # w e a y 1 , > | print system getline`.split(' '),
		' ',
		'\n',
	);

	it('never overlook a write that starts the script', () => {
		const isSeen = (rest) =>
			[sedEffects(`w out\n${rest}`), awkEffects(`{ print > "out" }\n${rest}`)].every(
				(effects) => effects === undefined || effects.writes.includes('out'),
			);
		fc.assert(fc.property(script, isSeen), fuzzing);
	});
});

// The texts hold no slash and no program but `mark`, which only leaves a file in an empty folder.
describe.each(['/bin/bash', '/bin/dash'].filter(existsSync))('compared with %s', (shell) => {
	const folder = mkdtempSync(join(tmpdir(), 'shell-fuzz-'));
	const [bin, cwd] = ['bin', 'cwd'].map((name) => join(folder, name));
	for (const one of [bin, cwd]) mkdirSync(one);
	writeFileSync(join(bin, 'mark'), '#!/bin/sh\n: > marked\n', { mode: 0o755 });
	afterAll(() => rmSync(folder, { recursive: true }));

	const noise = fc.array(fc.constantFrom(...SYNTAX), { maxLength: 3 }).map((all) => all.join(''));
	const bait = fc.constantFrom(
		'mark',
		';mark;',
		'$(mark)',
		'`mark`',
		'\nmark\n',
		'>a',
		'x[$(mark)]',
	);
	const frame = fc.constantFrom(
		...[
			'echo @',
			"echo '@'",
			'echo "@"',
			"echo $'@'",
			'echo #@',
			'echo ${x:-@}',
			'echo "${x:-@}"',
			'echo "${x#@}"',
		],
		...[
			'echo <<E\n@\nE',
			"echo <<'E'\n@\nE",
			'echo $((@))',
			'[[ @ ]]',
			"x='@'; echo $((x))",
			'echo {@,}',
			'case @ in *) ;; esac',
		],
	);
	const text = fc
		.tuple(fc.array(frame, { minLength: 1, maxLength: 2 }), noise, bait, noise)
		.map(([frames, ...inner]) =>
			frames.reduce((all, one) => one.split('@').join(all), inner.join('')),
		);

	it('allows nothing that runs another program or makes a file', async () => {
		const check = await shellGuard.load({ programs: ['echo', 'test'] });
		const isInert = (command) => {
			if (check(command, HOST).length > 0) return true;
			spawnSync(shell, ['-c', command], {
				cwd,
				env: { PATH: bin },
				stdio: ['ignore', 'pipe', 'pipe'],
			});
			const made = readdirSync(cwd);
			for (const name of made) rmSync(join(cwd, name));
			return made.length === 0;
		};
		fc.assert(fc.property(text, isInert), fuzzing);
	});
});
