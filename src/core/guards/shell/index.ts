import { z } from 'zod';
import { listField } from '../fields';
import { defineGuard } from '../kind';
import { folderEntry } from '../path/folders';
import readOnlyPrograms from './data/read-only-programs.json';

/** Programs that only read, once their writing and executing options are refused. */
export const READ_ONLY_PROGRAMS: readonly string[] = readOnlyPrograms;

const program = z
	.string()
	.trim()
	.min(1)
	.refine((entry) => !/^\S*,|\n/.test(entry), {
		message: 'Write one program in each entry, such as ls or git status.',
	});

export const shellGuard = defineGuard({
	kind: 'shell',
	label: 'Shell Command',
	description: 'Limit the programs that a command runs and the files that it touches',
	accepts: 'text',
	unitsPerCharacter: 1,
	exampleArgument: 'command',
	fields: {
		programs: listField(
			{
				label: 'Permitted Programs',
				description:
					'The programs and builtins that may run, separated by commas. Without any, only known destructive commands and secret files are refused.',
				placeholder: 'e.g. ls, cat, grep, git status',
			},
			'comma',
			program,
		),
		writable: listField(
			{
				label: 'Writable Folders',
				description:
					'One folder per line. With permitted programs and no folder, nothing may be written.',
				placeholder: 'e.g. /data/workspace',
			},
			'line',
			folderEntry,
		),
		denyPaths: listField(
			{
				label: 'Denied Paths',
				description:
					'One name, path or pattern per line. Well-known secret files are always denied.',
				placeholder: 'e.g. /data/private',
			},
			'line',
		),
	},
	async load(rule) {
		const { shellCheck } = await import('./check');
		return shellCheck(rule);
	},
});
