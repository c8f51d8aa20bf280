import system from './data/system.json';
import type { ShellCommand } from './facts';

const SYSTEM_FOLDERS = new Set(system.programFolders);

/** One spelling for each program: `/usr/bin/ls` is `ls`, and `./ls` or `/tmp/ls` is not. */
function canonical(program: string): string {
	const slash = program.lastIndexOf('/');
	const name = SYSTEM_FOLDERS.has(program.slice(0, slash + 1)) ? program.slice(slash + 1) : program;
	if (name === '[' || name === '[[') return 'test';
	return name.includes('/') && !/^(?:\/|\.\/)/.test(name) ? `./${name}` : name;
}

/** An entry is a program, alone or with the words that must follow it, as in `git status`. */
export function allowlist(entries: string[]): (command: ShellCommand) => boolean {
	const permitted = new Map<string, string[][]>();
	for (const entry of entries) {
		const [program, ...words] = entry.trim().split(/\s+/);
		permitted.set(canonical(program), [...(permitted.get(canonical(program)) ?? []), words]);
	}
	return ({ program, words }) =>
		permitted
			.get(canonical(program))
			?.some((start) => start.every((word, index) => word === words[index])) ?? false;
}
