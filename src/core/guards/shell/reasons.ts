import { defineReasons } from '../../../base/finding';

export const reasons = defineReasons({
	'shell.unparsed': {
		verdict: 'block',
		meaning:
			'The text is no valid command, is read differently by different shells, or is too large to check.',
		feedback: 'Send a complete command in plain POSIX shell syntax.',
	},
	'shell.unknown': {
		verdict: 'block',
		meaning: 'What the command runs, reads or writes cannot be known before it runs.',
		feedback:
			'Part of the command cannot be checked before it runs. Write programs, options and paths out in full.',
	},
	'shell.environment': {
		verdict: 'block',
		meaning:
			'The command sets a variable such as `PATH`, a function, an alias or a trap, which changes what other commands do.',
		feedback: 'The command changes how other commands run. Leave that part out.',
	},
	'shell.program': {
		verdict: 'block',
		meaning: 'The command runs a program that is not in `programs`.',
		feedback: 'The command runs a program that this tool may not use.',
	},
	'shell.write': {
		verdict: 'block',
		meaning: 'The command writes, moves or deletes a file outside `writable`.',
		feedback: 'The command changes a file that this tool may not change.',
	},
	'shell.destructive': {
		verdict: 'block',
		meaning:
			'The command is a known destructive one, such as a recursive forced delete or a disk wipe.',
		feedback: 'The command could destroy data or stop the system, so it may not be run.',
	},
	'shell.download-run': {
		verdict: 'block',
		meaning: 'The command runs code that it downloads.',
		feedback: 'The command runs downloaded code, which this tool may not do.',
	},
	'shell.network': {
		verdict: 'block',
		meaning: 'A redirect opens a network connection through `/dev/tcp` or `/dev/udp`.',
		feedback: 'The command opens a network connection from the shell, which this tool may not do.',
	},
	'shell.secret-file': {
		verdict: 'block',
		meaning: 'The command reads or changes a well-known secret file, such as `.env` or an SSH key.',
		feedback: 'The command reaches a file that holds secrets, which this tool may not use.',
	},
	'shell.denied-path': {
		verdict: 'block',
		meaning: 'The command reaches a path in `denyPaths`.',
		feedback: 'The command reaches a path that this tool may not use.',
	},
	'shell.protected': {
		verdict: 'block',
		firm: true,
		meaning:
			"The command reaches n8n's user folder, the store, the key, the policy file or the instance's own API.",
		feedback:
			'The command reaches something that this tool may not use. If it takes a whole folder, name a narrower one.',
	},
});
