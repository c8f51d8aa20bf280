import type { Finding } from '../../../base/finding';
import { quote } from '../../../base/text';
import { formatLocation, isAbsolute } from '../path/location';
import { RESTRICTIONS } from '../path/off-limits';
import type { Access } from './facts';
import { reasons } from './reasons';

const NOT_YET = 'that is not known before the command runs';

/** For each fault, its reason code and what its message says of the part that has it. */
const FAULTS = {
	unlisted: ['shell.program', 'is not a permitted program, or not with these arguments'],
	unwritable: [
		'shell.write',
		'is changed outside the writable folders. To permit that, add its folder',
	],
	'unwritable-relative': [
		'shell.write',
		'is changed, and is relative. Use a full path or "cd FOLDER &&", or make "." writable',
	],
	'tricky-name': [
		'shell.write',
		'gets a name that a later command could take for an option or another path',
	],
	damage: ['shell.destructive', 'is a disk or a vital folder, and would be destroyed'],
	protected: ['shell.protected', RESTRICTIONS.protected],
	denied: ['shell.denied-path', RESTRICTIONS.denied],
	secret: ['shell.secret-file', RESTRICTIONS.secret],
	'own-api': ['shell.protected', "is an address of n8n's own API, which no tool may call"],

	'forced-delete': [
		'shell.destructive',
		'deletes by force and for good. To permit that, list the program and make the folder writable',
	],
	discard: [
		'shell.destructive',
		'throws away work or data. To permit that, list the program with its subcommands',
	],
	destructive: ['shell.destructive', 'can destroy data or stop the system'],
	'download-run': ['shell.download-run', 'runs code from the network, which nothing has checked'],
	network: ['shell.network', 'opens a network connection'],

	program: ['shell.unknown', `names a program ${NOT_YET}`],
	script: ['shell.unknown', `gives the shell a text ${NOT_YET}`],
	deletion: [
		'shell.unknown',
		'may become an option that makes the delete recursive and forced. Put -- before it',
	],
	code: ['shell.unknown', 'can run code that the guard cannot read'],
	option: ['shell.unknown', 'may become an option that writes or runs something'],
	read: ['shell.unknown', `names a file to read ${NOT_YET}`],
	write: ['shell.unknown', `names a file to change ${NOT_YET}`],
	environment: ['shell.environment', 'can change what other commands do'],
} as const;

export type Fault = keyof typeof FAULTS;

export function findingFor(fault: Fault, part: string, note = ''): Finding {
	const [code, predicate] = FAULTS[fault];
	// The agent wrote the part, so naming it tells nothing of the rule.
	const feedback = `${reasons.specs[code].feedback} The part is ${quote(part)}.`;
	return reasons.finding(code, `${quote(part)}${note} ${predicate}.`, { feedback });
}

/** Also gives the path, where a variable, `cd` or `{}` hides it. */
export function accessFinding(fault: Fault, { part, location }: Access): Finding {
	const path = formatLocation(location);
	return findingFor(
		fault,
		part,
		isAbsolute(location) && !part.includes(path) ? ` (${quote(path)})` : '',
	);
}

export function unparsedFinding(cause: string): Finding {
	const message = `The command cannot be read: ${cause}.`;
	const feedback = `${message} ${reasons.specs['shell.unparsed'].feedback}`;
	return reasons.finding('shell.unparsed', message, { feedback });
}
