import type { SyntaxNode } from 'unbash';
import type { VariableScope } from './scope';
import type { Hazard, ShellFacts, Unknown } from './types';
import { opaque, UNKNOWN, type Value, type Word } from './value';

/** What flows through a pipe. Undefined when nothing is connected. */
export type Stream = Value | undefined;

export interface Result {
	output: Value;
	/** The scope if the command succeeds, where that is better known: after `cd`. */
	onSuccess?: VariableScope;
}

/** For what prints nothing of use. */
export const SILENT: Result = { output: UNKNOWN };

/** What several commands print together. */
export function together(outputs: Value[]): Result {
	return { output: outputs.length === 1 ? outputs[0] : opaque(outputs) };
}

/** What is left of an input once another command may have taken some of it. */
export function restOf(input: Stream): Stream {
	return input === undefined ? input : opaque([input]);
}

/** Stops the reading of a command line. It becomes the fact `unparsed`. */
export class Unparsed extends Error {}

/** The state of one reading, and the steps that lead back into it. */
export interface Context {
	readonly facts: ShellFacts;
	/** The text to which the positions of the current node refer. */
	readonly text: string;
	scope: VariableScope;
	/** The scopes in which the innermost loop was left or restarted. */
	jumps: VariableScope[];
	/** The functions and aliases that the command line defines. */
	readonly definitions: Map<string, (args: Word[], input: Stream) => void>;
	/** The names of the files that came from the network. */
	readonly downloads: Set<Value>;
	/** It has made a link, which the file system cannot yet tell of. */
	hasLinked: boolean;

	visit(node: SyntaxNode, input: Stream): Result;
	run(words: Word[], input: Stream): Result;
	/** Reads a text as shell commands, in the current scope. */
	script(word: Word, input: Stream): Result;
	/** Follows something that may be a command, and keeps only the hazards that it shows. */
	suspect(follow: () => void): void;
	/** Follows something that runs in a process of its own. */
	apart<Outcome>(follow: () => Outcome): Outcome;
	/** Counts work, so that no command line takes long to read. */
	spend(steps: number): void;
	unknown(kind: Unknown['kind'], part: string): void;
	hazard(kind: Hazard['kind'], part: string): void;
}
