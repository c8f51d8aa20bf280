import { allowlist } from './allowlist';
import data from './data/discards.json';
import type { ShellCommand } from './facts';
import { byName, familyOf } from './programs/specs';

/** A use of a program that throws away work or data. */
interface Discard {
	/** The subcommands, in order. Each is a regular expression for a whole word. */
	words?: string;
	/** One option of each list must be given. */
	with?: string[];
	/** None of these options may be given. */
	unless?: string;
	/** A regular expression that must be found in the arguments after the subcommands. */
	rest?: string;
}

const HARMLESS_OPTIONS = '--help --dry-run --dryrun';
/** Programs that run another one, named somewhere among their arguments. */
const RUNNERS = new Set(data.runners);
const DISCARDS = byName(
	Object.fromEntries(
		Object.entries<Discard[]>(data.programs).map(([names, list]) => [names, list.map(compile)]),
	),
);

function compile({ words, with: needed = [], unless = '', rest = '' }: Discard) {
	const steps = words?.split(' ').map((step) => new RegExp(`^(?:${step})$`, 'i')) ?? [];
	const pattern = new RegExp(rest, 'i');
	return {
		steps,
		matches(args: string[]): boolean {
			const end = endOfSubcommands(args, steps);
			return (
				end !== undefined &&
				needed.every((options) => hasOneOf(args, options)) &&
				!hasOneOf(args, `${unless} ${HARMLESS_OPTIONS}`) &&
				pattern.test(args.slice(end).join(' '))
			);
		},
	};
}

/** Options may stand between subcommands, and the word after an option may be its value. */
function endOfSubcommands(args: string[], steps: RegExp[]): number | undefined {
	let at = 0;
	for (const step of steps) {
		for (; !step.test(args[at] ?? ''); at++) {
			const isSkipped = args[at]?.startsWith('-') || /^-[^=]+$/.test(args[at - 1] ?? '');
			if (!isSkipped) return undefined;
		}
		at++;
	}
	return at;
}

/** Short options may be bundled. `--dry-run=none` and `--force=false` turn an option off. */
function hasOneOf(args: string[], options: string): boolean {
	const given = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined);
	return options
		.split(' ')
		.some((option) =>
			given.some((word) =>
				option.length === 2
					? /^-[a-z]+$/i.test(word) && word.includes(option[1])
					: option !== '' && word.replace(/=(?!none$|false$).*/s, '') === option,
			),
		);
}

/** `prisma@latest` and `./node_modules/.bin/prisma` are `prisma`. */
function nameOf(word: string): string {
	return familyOf(word.replace(/(?<=\w)@[^/]*$/, ''));
}

/**
 * Makes a test for commands that throw away work. One that `programs` lists with its subcommands,
 * as in `git restore`, is what the policy's author asked for.
 */
export function discardTest(programs: string[] = []): (command: ShellCommand) => boolean {
	const entries = programs.map((entry) => ({
		words: entry.split(/\s+/),
		permits: allowlist([entry]),
	}));
	return (command) => {
		const line = [command.program, ...command.words];
		const isListed = (program: string, steps: RegExp[]) =>
			entries.some(
				({ words, permits }) =>
					permits(command) &&
					words.some((word) => nameOf(word) === nameOf(program)) &&
					steps.every((step) => words.some((word) => step.test(word))),
			);
		const starts = RUNNERS.has(nameOf(line[0])) ? line.slice(0, data.runnerReach) : [line[0]];
		return starts.some((word, index) =>
			DISCARDS.get(nameOf(word))?.some(
				({ steps, matches }) => matches(line.slice(index + 1)) && !isListed(word, steps),
			),
		);
	};
}
