import type { Context, Result, Stream } from '../facts/context';
import { PIPE, access } from '../facts/files';
import { FOLDER, forget, withValue } from '../facts/scope';
import { DOWNLOADED, GAP, UNKNOWN, baseName, opaque, type Word } from '../facts/value';
import { setArguments } from '../facts/variables';
import { inspectCode } from './code';
import { hasOption, type Invocation } from './invocation';

const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/;

export function joined(words: Word[]): Word {
	return {
		text: words.map(({ text }) => text).join(' '),
		value: words.map(({ value }) => value).join(' '),
	};
}

/** Follows a script in a new shell, which may or may not see this one's variables. */
export function runShell(script: Word, args: Word[], input: Stream, context: Context): Result {
	return context.apart(() => {
		context.scope = forget(context.scope, (name) => name !== FOLDER && name !== 'HOME');
		setArguments(args[0]?.splits || args[0]?.globs ? undefined : args.slice(1), context);
		if (args.length > 0) context.scope = withValue(context.scope, '0', args[0].value);
		return { output: context.script(script, input).output };
	});
}

/** The code that a file holds, where it is a pipe or a download and not a file on disk. */
function codeIn({ value }: Word, input: Stream, { downloads }: Context): Stream {
	if (STANDARD_INPUT.test(value)) return input ?? UNKNOWN;
	if (value === PIPE) return downloads.has(PIPE) ? DOWNLOADED : UNKNOWN;
	return /^\/+(?:dev|proc)\//.test(value) ? opaque([input]) : undefined;
}

/** A script's commands cannot be seen, so the file counts as a program. */
export function runFile([file, ...args]: Word[], input: Stream, context: Context): Result {
	const isDownload = context.downloads.has(baseName(file.value));
	const code = codeIn(file, input, context) ?? (isDownload ? DOWNLOADED : undefined);
	if (code !== undefined) {
		return runShell({ ...file, value: code }, [file, ...args], UNKNOWN, context);
	}
	access(file, 'read', false, context);
	const value = file.value.includes('/') || GAP.test(file.value) ? file.value : `./${file.value}`;
	return context.apart(() => context.run([{ ...file, value }, ...args], input));
}

/** Follows the operands of `sh`. */
export function shell(words: Word[], invocation: Invocation): Result {
	const { input, context, text } = invocation;
	// `+x` turns an option off, and the options go on after it.
	if (words[0]?.value.startsWith('+')) return context.script({ text, value: UNKNOWN }, input);
	if (hasOption(invocation, '-c') && words.length > 0) {
		return runShell(words[0], words.slice(1), input, context);
	}
	const readsInput = words.length === 0 || hasOption(invocation, '-s');
	return runFile(readsInput ? [{ text, value: '-' }, ...words] : words, input, context);
}

/** Follows words that are joined and given to a shell, as by ssh and watch. */
export function joinedScript(words: Word[], { input, context, text }: Invocation): Result {
	const script = words.length > 0 ? joined(words) : { text, value: input ?? '' };
	return runShell(script, [], words.length > 0 ? input : UNKNOWN, context);
}

/** Follows the operands of python, node and the like. */
export function interpreter(words: Word[], { input, context, text }: Invocation): Result {
	const code = words.length > 0 ? codeIn(words[0], input, context) : input;
	if (code !== undefined) inspectCode({ text, value: code }, context);
	for (const word of words) access(word, 'read', false, context);
	return { output: opaque([input]) };
}
