import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command as Program, InvalidArgumentError, Option as Flag } from 'commander';
import type { Command, CommandInput, Option } from './command';
import { COMMANDS } from './commands';

const EXIT_STATUSES =
	'Exit status: 0 all is well, 1 something was stopped or found, 2 bad usage or policy.';

interface Handlers {
	/** Takes the help or the version. Parsing then ends with a `CommanderError`, as on a mistake. */
	show(text: string): void;
	run(command: Command, input: CommandInput): Promise<void>;
}

/** The commands as Commander parses them. Only the one that `argv` names is loaded. */
export async function buildProgram(argv: string[], handlers: Handlers): Promise<Program> {
	const program = new Program('agent-gates')
		.exitOverride()
		.configureOutput({ writeOut: handlers.show, writeErr: handlers.show, outputError() {} })
		.enablePositionalOptions()
		.usage('COMMAND [OPTIONS]')
		.version(ownVersion(), '-v, --version', 'Print the version')
		.helpOption('-h, --help', 'Show this help')
		.helpCommand('help [COMMAND]', "Show a command's options")
		.addHelpText('after', `\n${EXIT_STATUSES}`);

	const named = argv.find((word) => word !== 'help' && word !== '--');
	for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
		const parser = program.command(name).description(summary);
		if (name !== named) continue;
		const { command } = await load();
		const flags = Object.entries(command.options).map((entry) => flagOf(...entry, argv));
		for (const flag of flags) parser.addOption(flag);
		if (command.arguments) parser.arguments(command.arguments);
		if (command.details) parser.addHelpText('after', `\n${command.details}`);
		parser.usage(command.usage).action(() => {
			const values = flags.map((flag) => [flag.name(), parser.opts()[flag.attributeName()]]);
			const options = Object.fromEntries(values) as CommandInput['options'];
			return handlers.run(command, { options, positionals: parser.args });
		});
	}
	return program;
}

function flagOf(name: string, { short, value, help }: Option, argv: string[]): Flag {
	const spellings = `${short ? `-${short}, ` : ''}--${name}`;
	if (!value) return new Flag(spellings, help);
	// Either mistake would otherwise drop an option, such as a filter, in silence.
	return new Flag(`${spellings} <${value}>`, help).argParser((typed, earlier?: string) => {
		if (earlier !== undefined) throw new InvalidArgumentError('It is given twice. Keep one.');
		const isNextOption = typed.startsWith('--') && !argv.includes(`--${name}=${typed}`);
		if (typed === '' || isNextOption) throw new InvalidArgumentError('It needs a value.');
		return typed;
	});
}

function ownVersion(): string {
	// Once built, this file lies one folder deeper than in the source.
	const [near, far] = ['../..', '../../..'].map((root) => join(__dirname, root, 'package.json'));
	const manifest = readFileSync(existsSync(near) ? near : far, 'utf8');
	return (JSON.parse(manifest) as { version: string }).version;
}
