import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, nearest, quote } from '../base/text';
import { UsageError, type Command, type ExitStatus, type Io, type Option } from './command';
import { COMMANDS } from './commands';
import { commandHelp, generalHelp } from './help';
import { OutputClosed, print } from './output';
import { printable } from './terminal';

/** Runs the command that the arguments name. Whatever goes wrong ends in a message and status 2. */
export async function runCli(argv: string[], io: Io): Promise<ExitStatus> {
	// A failed write also reaches `print`. Without a listener, it would crash the process first.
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

async function dispatch([name, ...args]: string[], io: Io): Promise<ExitStatus> {
	const show = (text: string) => print(io.stdout, text).then((): ExitStatus => 0);
	if (name === undefined) {
		await print(io.stderr, generalHelp());
		return 2;
	}
	if (name === 'help' && args.length > 0) return await dispatch([args[0], '--help'], io);
	if (['help', '--help', '-h'].includes(name)) return await show(generalHelp());
	if (['--version', '-v'].includes(name)) return await show(ownVersion());
	if (!Object.hasOwn(COMMANDS, name)) throw unknown('a command', name, Object.keys(COMMANDS));

	const { command } = await COMMANDS[name].load();
	const input = parse(args, command);
	return input.options.help ? await show(commandHelp(name, command)) : await command.run(input, io);
}

function ownVersion(): string {
	// Once built, this file lies one folder deeper than in the source.
	const [near, far] = ['../..', '../../..'].map((root) => join(__dirname, root, 'package.json'));
	const manifest = readFileSync(existsSync(near) ? near : far, 'utf8');
	return (JSON.parse(manifest) as { version: string }).version;
}

function parse(args: string[], { options: declared, maxPositionals = 0 }: Command) {
	const known: Record<string, Option> = { ...declared, help: { short: 'h', help: '' } };
	const options = Object.fromEntries(
		Object.entries(known).map(([name, { value, short }]) => [
			name,
			{ type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
		]),
	);
	const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });

	const seen = new Set<string>();
	for (const token of tokens) {
		if (token.kind !== 'option') continue;
		const { name, rawName, value, inlineValue } = token;
		if (!Object.hasOwn(known, name)) {
			const names = Object.keys(known).map((option) => `--${option}`);
			throw unknown('an option of this command', rawName, names);
		}
		const wanted = known[name].value;
		if (wanted && (!value || (!inlineValue && value.startsWith('--')))) {
			throw new UsageError(`${rawName} needs a value: --${name} ${wanted}.`);
		}
		if (!wanted && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
		if (wanted && seen.has(name)) throw new UsageError(`${rawName} is given twice. Keep one.`);
		seen.add(name);
	}
	if (positionals.length > maxPositionals) {
		throw new UsageError(`${quote(positionals[maxPositionals])} is one argument too many.`);
	}
	// The loop above has checked each value against its option.
	return { options: values as Parameters<Command['run']>[0]['options'], positionals };
}

function unknown(what: string, typed: string, known: string[]): UsageError {
	const suggestion = nearest(typed, known);
	const fix = suggestion ? ` Did you mean "${suggestion}"?` : '';
	return new UsageError(`${quote(typed)} is not ${what}.${fix}`);
}
