import type { Command } from './command';
import { COMMANDS } from './commands';
import { columns } from './terminal';

export function generalHelp(): string {
	return [
		'Usage: agent-gates COMMAND [OPTIONS]',
		'',
		...indent(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
		'',
		'Run "agent-gates COMMAND --help" for its options, or "agent-gates --version".',
		'Exit status: 0 all is well, 1 something was stopped or found, 2 bad usage or policy.',
	].join('\n');
}

export function commandHelp(name: string, { usage, details, options }: Command): string {
	const rows = Object.entries(options).map(([long, { short, value, help }]) => [
		`${short ? `-${short}, ` : ''}--${long}${value ? ` ${value}` : ''}`,
		help,
	]);
	return [
		`Usage: agent-gates ${name} ${usage}`,
		COMMANDS[name].summary,
		...(details ? [details] : []),
		indent([...rows, ['-h, --help', 'Show this help']]).join('\n'),
	].join('\n\n');
}

function indent(rows: string[][]): string[] {
	return columns(rows).map((line) => `  ${line}`);
}
