import { CommanderError } from 'commander';
import { redactSecrets } from '../base/secrets/redact';
import { messageOf } from '../base/text';
import { UsageError, type ExitStatus, type Io } from './command';
import { COMMANDS } from './commands';
import { OutputClosed, write } from './output';
import { buildProgram } from './program';
import { printable } from './terminal';

/** Runs the command that the arguments name. Whatever goes wrong ends in a message and status 2. */
export async function runCli(argv: string[], io: Io): Promise<ExitStatus> {
	// A failed write also reaches `write`. Without a listener, it would crash the process first.
	for (const stream of [io.stdout, io.stderr]) stream.on('error', () => {});
	try {
		return await dispatch(argv, io);
	} catch (error) {
		// Not 0: the command did not finish, so it cannot say that all is well.
		if (error instanceof OutputClosed) return 1;
		const lines = `agent-gates: ${messageOf(error)}`.split('\n').map(printable);
		if (error instanceof UsageError) {
			const name = Object.hasOwn(COMMANDS, argv[0]) ? `${argv[0]} ` : '';
			lines.push(`Run "agent-gates ${name}--help" for the usage.`);
		}
		io.stderr.write(`${lines.join('\n')}\n`);
		return 2;
	}
}

async function dispatch(argv: string[], io: Io): Promise<ExitStatus> {
	let status: ExitStatus = 0;
	let help = '';
	const program = await buildProgram(argv, {
		show: (text) => (help += text),
		run: async (command, input) => void (status = await command.run(input, io)),
	});
	try {
		await program.parseAsync(argv, { from: 'user' });
		return status;
	} catch (error) {
		if (!(error instanceof CommanderError)) throw error;
		// Commander repeats what was typed, which may be a store's URL with its password.
		if (help === '') throw new UsageError(redactSecrets(error.message.replace(/^error: /, '')));
		const wasAskedFor = error.exitCode === 0;
		await write(wasAskedFor ? io.stdout : io.stderr, help);
		return wasAskedFor ? 0 : 2;
	}
}
