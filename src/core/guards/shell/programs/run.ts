import type { Context, Result, Stream } from '../facts/context';
import { fullPaths } from '../facts/files';
import {
	START,
	UNKNOWN,
	DOWNLOADED,
	baseName,
	display,
	exactly,
	opaque,
	type Word,
} from '../facts/value';
import system from '../data/system.json';
import { BUILTINS } from './builtins';
import { runFind } from './find';
import { invoke } from './invoke';
import { familyOf, specOf, type Spec } from './specs';

/** Of a program that is not described, any argument may be a file that it reads. */
const UNDESCRIBED: Spec = { operands: ['maybe-read...'] };
const SUSPECTS = new Set(system.suspects);

/** Follows a program and its arguments. */
export function runCommand([name, ...args]: Word[], input: Stream, context: Context): Result {
	const program = programOf(name, context);
	if (program === undefined) return { output: UNKNOWN };
	const command = { program, words: args.map(({ value }) => display(value)) };
	context.facts.commands.push(command);
	context.definitions.get(program)?.(args, input);

	const family = familyOf(program);
	const builtin = BUILTINS.get(program);
	if (builtin) return builtin(args, input, context);
	if (family === 'find' || family === 'gfind') return runFind(args, context);
	const spec = specOf(family);
	if (spec) return invoke(spec, command, args, input, context);

	// It may be a wrapper, as in `poetry run rm -rf build`.
	const inner = args.findIndex(({ value }) => SUSPECTS.has(baseName(value)));
	if (inner >= 0) context.suspect(() => context.run(args.slice(inner), input));
	invoke(UNDESCRIBED, command, args, input, context);
	return { output: opaque([input, ...args.map(({ value }) => value)]) };
}

/** A relative path is given from the folder in which the command line starts. */
function programOf({ text, value, splits, globs }: Word, context: Context): string | undefined {
	const isPath = value.includes('/');
	const paths = isPath ? fullPaths(value, context.scope) : [value];
	const programs = paths.map((path) =>
		exactly(path.startsWith(`${START}/`) ? `./${path.slice(2).replace(/^\.\//, '')}` : path),
	);
	if (value.includes(DOWNLOADED) || (isPath && context.downloads.has(baseName(value)))) {
		context.hazard('download-run', text);
	} else if (programs.length === 1 && programs[0] !== undefined) return programs[0];
	else if (
		isPath &&
		exactly(baseName(value)) !== undefined &&
		!globs &&
		(!splits || !value.includes(UNKNOWN))
	) {
		// In an unknown folder it is on no list, but its name still tells what it does.
		return `…/${display(baseName(value))}`;
	} else context.unknown('program', text);
	return undefined;
}
