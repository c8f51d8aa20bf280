import type { Result } from '../facts/context';
import { either } from '../facts/scope';
import { UNKNOWN, type Word } from '../facts/value';
import { assignWord } from '../facts/variables';
import type { Invocation } from './invocation';
import { interpreter, joinedScript, runShell, shell } from './scripts';
import { xargs } from './xargs';

/** A role that takes all the remaining operands. */
type Tail = (words: Word[], invocation: Invocation) => Result;

const command: Tail = (words, { input, context }) => {
	if (words.length === 0) return { output: UNKNOWN };
	// `command cd` changes this shell, and `sudo cd` does not.
	const before = context.scope;
	const { output } = context.run(words, input);
	context.scope = either(before, context.scope);
	return { output };
};

/** `NAME=value` words, and then a command. */
const environment: Tail = (words, invocation) => {
	const { context } = invocation;
	const before = context.scope;
	const found = words.findIndex(({ value }) => !value.includes('=') && value !== '-');
	const start = found < 0 ? words.length : found;
	for (const word of words.slice(0, start)) {
		if (word.splits || word.globs) context.unknown('option', word.text);
		if (word.value !== '-') assignWord(word, context);
	}
	context.scope = either(before, context.scope);
	return command(words.slice(start), invocation);
};

/** flock takes `-c` after the file. */
const lockCommand: Tail = (words, invocation) =>
	words.length > 1 && /^(?:-c|--command)$/.test(words[0].value)
		? runShell(words[1], [], invocation.input, invocation.context)
		: command(words, invocation);

export const TAILS = new Map<string, Tail>([
	['command', command],
	['environment', environment],
	['interpreter', interpreter],
	['joined-script', joinedScript],
	['lock-command', lockCommand],
	['shell', shell],
	['xargs', xargs],
]);
