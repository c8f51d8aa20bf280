import type { Readable, Writable } from 'node:stream';
import { quote } from '../base/text';

/** 0: all is well. 1: something was stopped or found. 2: bad usage, or a file that is of no use. */
export type ExitStatus = 0 | 1 | 2;

export type OutputStream = Writable & { isTTY?: boolean; columns?: number };

/** What a command may touch of its process, so that a test can run it in-process. */
export interface Io {
	stdin: Readable & { isTTY?: boolean };
	stdout: OutputStream;
	stderr: OutputStream;
	env: NodeJS.ProcessEnv;
	/** Ends a command that would otherwise run until it is interrupted. */
	signal?: AbortSignal;
}

export interface Option {
	/** What the help calls its value, such as `FILE`. An option without one is a switch. */
	value?: string;
	short?: string;
	help: string;
}

export type Values<Options> = {
	[Name in keyof Options]?: Options[Name] extends { value: string } ? string : boolean;
};

export interface CommandInput<Options = Record<string, Option>> {
	options: Values<Options>;
	positionals: string[];
}

export interface Command<Options extends Record<string, Option> = Record<string, Option>> {
	/** What follows the command's name: `[--json] [FILE]`. */
	usage: string;
	/** Shown by `--help`, below the options. */
	details?: string;
	options: Options;
	/**
	 * Its arguments, as Commander writes them: `<needed> [optional] [many...]`. None, if left out.
	 * All that follows `--` is an argument.
	 */
	arguments?: string;
	run(input: CommandInput<Options>, io: Io): Promise<ExitStatus>;
}

export function defineCommand<Options extends Record<string, Option>>(
	command: Command<Options>,
): Command<Options> {
	return command;
}

/** A mistake in how a command was called. It ends with status 2, and a pointer to the help. */
export class UsageError extends Error {}

/** The choice that was typed for an option, in any letter case. Undefined if the option is absent. */
export function choice<const Choice extends string>(
	option: string,
	typed: string | undefined,
	choices: readonly Choice[],
): Choice | undefined {
	const chosen = choices.find((one) => one === typed?.toLowerCase());
	if (chosen !== undefined || typed === undefined) return chosen;
	throw new UsageError(`--${option} is ${quote(typed)}. Use one of ${choices.join(', ')}.`);
}
