import type { Context, Stream } from '../facts/context';
import type { Word } from '../facts/value';
import type { Arguments } from './options';

/** One use of a program, with its arguments sorted. */
export interface Invocation extends Arguments {
	/** As the command line spells it, for messages. */
	text: string;
	/** All its words, unsorted. */
	args: Word[];
	input: Stream;
	context: Context;
	/** The operands that name files. */
	files: Word[];
}

export function optionValue({ options }: Arguments, ...names: string[]): Word | undefined {
	return options.findLast(({ name }) => names.includes(name))?.value;
}

export function hasOption({ options }: Arguments, ...names: string[]): boolean {
	return options.some(({ name }) => names.includes(name));
}
