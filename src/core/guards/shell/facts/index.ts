import type { ParsedScript, SyntaxNode } from 'unbash';
import { spend } from '../../../../base/work';
import { runCommand } from '../programs/run';
import { visit } from '../syntax/visit';
import { Unparsed, type Context, type Result, type Stream } from './context';
import { FOLDER, type VariableScope } from './scope';
import type { Hazard, ShellFacts, Unknown } from './types';
import { DOWNLOADED, START, UNKNOWN, literal, knownText, type Value, type Word } from './value';

export type * from './types';
/** Tells what a command line would do. `home` is what `~` stands for, if that is known. */
export type ShellReader = (command: string, home?: string) => ShellFacts;

/** Linux passes no longer argument to `sh -c`. */
const LONGEST_COMMAND = 131_072;
/** The parser goes over the text again for each substitution that is left open. */
const MOST_OPENINGS = 2000;
const MOST_STEPS = 25_000;
const UNITS_PER_STEP = 5;
const DEEPEST_NESTING = 150;
/** Going through this many characters counts as one step. */
const STEP_LENGTH = 128;

export async function loadShellReader(): Promise<ShellReader> {
	const { parse } = await import('unbash');
	return (command, home) => new Reading(parse, home).read(command);
}

class Reading implements Context {
	readonly facts: ShellFacts = { commands: [], accesses: [], urls: [], hazards: [], unknowns: [] };
	readonly definitions: Context['definitions'] = new Map();
	readonly downloads = new Set<Value>();
	scope: VariableScope;
	jumps: VariableScope[] = [];
	hasLinked = false;
	text = '';
	private steps = 0;
	private depth = 0;

	constructor(
		private readonly parse: (source: string) => ParsedScript,
		home?: string,
	) {
		this.scope = new Map([
			[FOLDER, START],
			['HOME', home?.startsWith('/') ? literal(home) : '~'],
		]);
	}

	read(command: string): ShellFacts {
		try {
			if (command.includes('\0')) throw new Unparsed('it holds a NUL character');
			this.source(withPlainLines(command), undefined);
		} catch (error) {
			if (error instanceof Unparsed) this.facts.unparsed = error.message;
			else if (error instanceof RangeError) this.facts.unparsed = 'it is nested too deeply';
			else throw error;
		}
		return this.facts;
	}

	visit(node: SyntaxNode, input: Stream): Result {
		const { text } = this;
		if (node.type === 'Script') this.text = node.source ?? text;
		try {
			return this.nested(() => visit(node, input, this));
		} finally {
			this.text = text;
		}
	}

	run(words: Word[], input: Stream): Result {
		this.spend(words.reduce((steps, { value }) => steps + 1 + value.length / STEP_LENGTH, 0));
		return this.nested(() => runCommand(words, input, this));
	}

	script({ text, value }: Word, input: Stream): Result {
		const source = knownText(value);
		this.spend(value.length / STEP_LENGTH);
		if (source !== undefined) return this.source(source, input);
		if (value.includes(DOWNLOADED)) this.hazard('download-run', text);
		else this.unknown('script', text);
		return { output: UNKNOWN };
	}

	suspect(follow: () => void): void {
		const { commands, accesses, unknowns } = this.facts;
		const lengths = [commands.length, accesses.length, unknowns.length];
		try {
			this.apart(follow);
		} catch (error) {
			if (!(error instanceof Unparsed) || this.steps > MOST_STEPS) throw error;
		}
		[commands.length, accesses.length, unknowns.length] = lengths;
	}

	apart<Outcome>(follow: () => Outcome): Outcome {
		const { scope, jumps } = this;
		this.jumps = [];
		try {
			return follow();
		} finally {
			Object.assign(this, { scope, jumps });
		}
	}

	spend(steps: number): void {
		spend(steps * UNITS_PER_STEP);
		this.steps += steps;
		if (this.steps > MOST_STEPS) throw new Unparsed('it is too long or too involved to check');
	}

	unknown(kind: Unknown['kind'], part: string): void {
		this.facts.unknowns.push({ kind, part });
	}

	hazard(kind: Hazard['kind'], part: string): void {
		this.facts.hazards.push({ kind, part });
	}

	private source(text: string, input: Stream): Result {
		if (text.length > LONGEST_COMMAND) {
			throw new Unparsed(`it is longer than ${LONGEST_COMMAND} characters`);
		}
		if (text.split(/[$<>]\(|<</, MOST_OPENINGS + 2).length > MOST_OPENINGS + 1) {
			throw new Unparsed(`it holds more than ${MOST_OPENINGS} substitutions and here-documents`);
		}
		return this.visit({ ...this.parse(text), source: text }, input);
	}

	private nested(follow: () => Result): Result {
		this.spend(1);
		if (this.depth >= DEEPEST_NESTING) throw new Unparsed('it is nested too deeply');
		this.depth++;
		try {
			return follow();
		} finally {
			this.depth--;
		}
	}
}

/** After a backslash or in a here-document, a carriage return changes what the shell runs. */
function withPlainLines(command: string): string {
	const text = command.replace(/^\uFEFF/, '');
	return text.includes('\\\r') || text.includes('<<') ? text : text.replaceAll('\r\n', '\n');
}
