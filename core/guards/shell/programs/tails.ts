import type { Context, Result, Stream } from '../facts/context';
import { PIPE, access } from '../facts/files';
import { FOLDER, either, forget } from '../facts/scope';
import {
	BELOW,
	DOWNLOADED,
	GAP,
	UNKNOWN,
	baseName,
	exactly,
	opaque,
	wordOf,
	type Word,
} from '../facts/value';
import { assignWord, setArguments } from '../facts/variables';
import { inspectCode } from './code';
import { hasOption, optionValue, type Invocation } from './invocation';

/** A role that takes all the remaining operands. */
type Tail = (words: Word[], invocation: Invocation) => Result;

const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/\d+|\/proc\/self\/fd\/\d+)$/;

/** Follows a script in a new shell, which may or may not see this one's variables. */
export function runShell(script: Word, args: Word[], input: Stream, context: Context): Result {
	return context.apart(() => {
		context.scope = forget(context.scope, (name) => name !== FOLDER && name !== 'HOME');
		setArguments(args.slice(1), context);
		if (args.length > 0) context.scope = new Map(context.scope).set('0', args[0].value);
		return { output: context.script(script, input).output };
	});
}

export function joined(words: Word[]): Word {
	return {
		text: words.map(({ text }) => text).join(' '),
		value: words.map(({ value }) => value).join(' '),
	};
}

/** The shell reads the result again, so the name of a file that a glob finds would be code. */
export function asScript(word: Word): Word {
	return exactly(word.value) === undefined && !GAP.test(word.value)
		? { ...word, value: UNKNOWN }
		: word;
}

const command: Tail = (words, { input, context }) => {
	if (words.length === 0) return { output: UNKNOWN };
	const before = context.scope;
	const { output } = context.run(words, input);
	context.scope = either(before, context.scope);
	return { output };
};

/** A script's commands cannot be seen, so the file counts as a program. */
export function runFile([file, ...args]: Word[], input: Stream, context: Context): Result {
	if (context.downloads.has(file.value === PIPE ? PIPE : baseName(file.value))) {
		return context.script({ ...file, value: DOWNLOADED }, undefined);
	}
	if (STANDARD_INPUT.test(file.value)) {
		const isInput = /^-$|stdin$|\/0$/.test(file.value);
		return runShell({ ...file, value: (isInput && input) || UNKNOWN }, [], UNKNOWN, context);
	}
	access(file, 'read', false, context);
	const value = file.value.includes('/') || GAP.test(file.value) ? file.value : `./${file.value}`;
	return context.apart(() => context.run([{ ...file, value }, ...args], input));
}

/** Replaces a placeholder, such as the `{}` of find, in each word. */
export function fillIn(words: Word[], placeholder: string, value: string): Word[] {
	const plain = (glob: string) =>
		glob.replace(/\\(.)|[{}]/gs, (found, next?: string) => (next ? found : `\\${found}`));
	return words.map((word) => ({
		...word,
		value: plain(word.value).split(plain(placeholder)).join(value),
	}));
}

const xargs: Tail = (words, invocation) => {
	const { input, context } = invocation;
	const isPlain = input !== undefined && (input.includes(BELOW) || !/['"]|\\\\/.test(input));
	const items =
		isPlain && !hasOption(invocation, '-a', '--arg-file', '-d', '--delimiter')
			? input
			: opaque([input]);
	const base = words.length > 0 ? words : [wordOf('echo')];
	const run = (all: Word[]) => context.apart(() => context.run(all, undefined)).output;
	if (hasOption(invocation, '-I', '-i', '-J', '--replace')) {
		const placeholder = optionValue(invocation, '-I', '-i', '-J', '--replace')?.value || '{}';
		if (GAP.test(placeholder)) context.unknown('program', invocation.text);
		const lines = items.includes(BELOW) ? [items] : items.split('\n').map((line) => line.trim());
		return { output: opaque(lines.map((line) => run(fillIn(base, placeholder, line)))) };
	}
	const values = items.includes(BELOW) ? [items, items] : items.split(/[ \t\n]+/).filter(Boolean);
	const added = values.map((value) => ({
		text: 'the input of xargs',
		value,
		splits: GAP.test(value),
	}));
	// With these it runs several times, and any item may come first or last.
	const isBatched = hasOption(
		invocation,
		'-n',
		'-L',
		'-l',
		'-s',
		'--max-args',
		'--max-lines',
		'--max-chars',
	);
	const batches = isBatched ? [added, ...added.map((word) => [word])] : [added];
	return { output: opaque(batches.map((batch) => run([...base, ...batch]))) };
};

const shell: Tail = (words, invocation) => {
	const { input, context, text } = invocation;
	// `+x` turns an option off, and the options go on after it.
	if (words[0]?.value.startsWith('+')) return context.script({ text, value: UNKNOWN }, input);
	if (hasOption(invocation, '-c') && words.length > 0) {
		return runShell(asScript(words[0]), words.slice(1), input, context);
	}
	const readsInput = words.length === 0 || hasOption(invocation, '-s');
	return runFile(readsInput ? [{ text, value: '-' }] : words, input, context);
};

const interpreter: Tail = (words, { input, context, text }) => {
	const [file] = words;
	if (file?.value === PIPE)
		inspectCode({ text, value: context.downloads.has(PIPE) ? DOWNLOADED : UNKNOWN }, context);
	else if (!file || STANDARD_INPUT.test(file.value)) {
		if (input !== undefined) inspectCode({ text, value: input }, context);
	}
	for (const word of words) access(word, 'read', false, context);
	return { output: opaque([input]) };
};

export const TAILS = new Map<string, Tail>([
	['command', command],
	[
		// `NAME=value` words, and then a command.
		'environment',
		(words, invocation) => {
			const first = words.findIndex(({ value }) => !value.includes('=') && value !== '-');
			const { context } = invocation;
			const before = context.scope;
			for (const word of first < 0 ? words : words.slice(0, first)) {
				if (word.value !== '-') assignWord(word, context);
			}
			context.scope = either(before, context.scope);
			return command(first < 0 ? [] : words.slice(first), invocation);
		},
	],
	[
		// Words that are joined and given to a shell, as by ssh and watch.
		'joined-script',
		(words, { input, context, text }) =>
			words.length > 0 || input !== undefined
				? runShell(
						words.length > 0 ? asScript(joined(words)) : { text, value: input ?? UNKNOWN },
						[],
						input,
						context,
					)
				: { output: UNKNOWN },
	],
	[
		// flock takes `-c` after the file.
		'lock-command',
		(words, invocation) =>
			/^(?:-c|--command)$/.test(words[0]?.value ?? '') && words[1]
				? runShell(words[1], [], invocation.input, invocation.context)
				: command(words, invocation),
	],
	['xargs', xargs],
	['shell', shell],
	['interpreter', interpreter],
]);
