import { nameWords } from '../../../core/evidence/words';
import { READ_ONLY_PROGRAMS } from '../../../core/guards/shell';
import { loadShellReader, type ShellCommand } from '../../../core/guards/shell/facts';
import { distinct, MOST_CALLS, type Learner } from './learner';

const COMMAND_KEY = /^(?:command|cmd|shell|bash)s?$/;
const PLAIN_WORD = /^[\w./[+-]+$/;
const LONGEST_COMMAND = 20_000;

export const shellLearner: Learner = {
	capacity: 5000,
	read(text, key) {
		const isCommand = COMMAND_KEY.test(nameWords(key).at(-1) ?? '');
		return isCommand && text.length <= LONGEST_COMMAND ? [text] : undefined;
	},
	async draft({ values: lines, overflowed }, note) {
		const read = await loadShellReader();
		const facts = lines.map((line) => read(line)).filter(({ unparsed }) => !unparsed);
		// A `command` of "start" or "stop" is a choice, not a command line.
		const hasArguments = lines.some((line) => line.trim().includes(' '));
		if (!hasArguments || facts.length < lines.length * MOST_CALLS) return undefined;

		const harmless = facts.filter(({ hazards }) => hazards.length === 0);
		const programs = distinct(harmless.flatMap(({ commands }) => commands.flatMap(entry)));
		const accesses = harmless.flatMap((line) => line.accesses);
		if (harmless.length < facts.length) note('Some commands were dangerous, and are left out.');
		if (accesses.some(({ action }) => action === 'write' || action === 'remove')) {
			note('Some commands changed files. To permit that, add writable folders.');
		}
		if (overflowed) note(`Only its first ${lines.length} commands were read.`);
		return { kind: 'shell', ...(programs.length > 0 && { programs }) };
	},
};

/** The program, with its subcommand where that decides whether it only reads: `git status`. */
function entry({ program, words: [first = ''] }: ShellCommand): string[] {
	const hasSubcommands = READ_ONLY_PROGRAMS.some((listed) => listed.startsWith(`${program} `));
	const parts = hasSubcommands ? [program, first] : [program];
	return parts.every((part) => PLAIN_WORD.test(part)) ? [parts.join(' ')] : [];
}
