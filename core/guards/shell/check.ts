import type { Finding } from '../../finding';
import { quote } from '../../text';
import type { GuardCheck, Host } from '../kind';
import { confineTo } from '../path/folders';
import { RELATIVE } from '../path/location';
import { textOf } from '../path/name';
import { RESTRICTIONS, offLimits } from '../path/off-limits';
import { allowlist } from './allowlist';
import { isDamaging } from './damage';
import { loadShellReader, type Access, type Hazard, type ShellFacts, type Unknown } from './facts';
import { reasons } from './reasons';

export interface ShellRule {
	programs?: string[];
	writable?: string[];
	denyPaths?: string[];
}
type Code = keyof typeof reasons.specs;

const MOST_FINDINGS = 20;
const RESTRICTED = {
	protected: 'shell.protected',
	denied: 'shell.denied-path',
	secret: 'shell.secret-file',
} as const;
const HAZARDS: Record<Hazard['kind'], [Code, string]> = {
	'forced-delete': [
		'shell.destructive',
		'is a recursive forced delete. To permit one, list the program and make the folder writable',
	],
	destructive: ['shell.destructive', 'can destroy data or stop the system'],
	'download-run': ['shell.download-run', 'runs code from the network, which nothing has checked'],
	network: ['shell.network', 'opens a network connection'],
	protected: ['shell.protected', "reaches n8n's key or the records of the gates"],
};
const UNKNOWNS: Record<Unknown['kind'], [Code, string]> = {
	program: ['shell.unknown', 'names a program that is not known before the command runs'],
	script: ['shell.unknown', 'gives the shell commands that are not known before they run'],
	deletion: [
		'shell.unknown',
		'may become an option that makes the delete recursive and forced. Put -- before it',
	],
	code: ['shell.unknown', 'can run code that the guard cannot read'],
	option: ['shell.unknown', 'may become an option that writes or runs something'],
	read: ['shell.unknown', 'names a file to read that is not known before the command runs'],
	write: ['shell.unknown', 'names a file to change that is not known before the command runs'],
	environment: ['shell.environment', 'can change what other commands do'],
};

export async function shellCheck({
	programs,
	writable,
	denyPaths,
}: ShellRule): Promise<GuardCheck<string>> {
	const read = await loadShellReader();
	const isListed = programs && allowlist(programs);
	const restrictionOf = offLimits(denyPaths);
	const escapeOf = programs || writable ? confineTo(writable ?? []) : undefined;

	/** An unknown counts when some rule depends on it. */
	function matters({ kind }: Unknown): boolean {
		if (kind === 'program' || kind === 'script' || kind === 'deletion') return true;
		if (kind === 'read') return Boolean(programs ?? denyPaths);
		return Boolean(programs ?? writable ?? (kind === 'write' && denyPaths));
	}

	function judgeAccess(access: Access, host: Host): Finding | undefined {
		const { action, tree, location, part } = access;
		const restriction = restrictionOf(
			location,
			action === 'name' ? 'name' : tree ? 'tree' : 'content',
			host,
		);
		if (restriction) return finding(part, RESTRICTED[restriction], RESTRICTIONS[restriction]);
		if (!escapeOf || action === 'name' || action === 'read') return undefined;
		const escape = escapeOf(location, host);
		if (escape) {
			const advice =
				escape.anchor === RELATIVE
					? ' Use a full path or `cd … &&`, or add "." to the writable folders'
					: ' To permit that, add its folder';
			return finding(part, 'shell.write', `is changed, and is in no writable folder.${advice}`);
		}
		// A later `*` would hand such a name to a program as an option.
		const isOption = action === 'write' && textOf(location.names.at(-1) ?? '').startsWith('-');
		return isOption
			? finding(part, 'shell.write', 'makes a file whose name reads as an option')
			: undefined;
	}

	function* judge(facts: ShellFacts, host: Host): Generator<Finding | undefined> {
		if (facts.unparsed) {
			const { feedback } = reasons.specs['shell.unparsed'];
			const cause = `The command cannot be read: ${facts.unparsed}.`;
			yield reasons.finding('shell.unparsed', cause, { feedback: `${cause} ${feedback}` });
		}
		for (const { kind, part } of facts.hazards) {
			// With a list, `writable` says where a delete is welcome.
			if (kind !== 'forced-delete' || !programs) yield finding(part, ...HAZARDS[kind]);
		}
		for (const command of facts.commands) {
			if (isListed?.(command) === false)
				yield finding(
					command.program,
					'shell.program',
					'is not among the permitted programs, or not with these arguments',
				);
		}
		for (const access of facts.accesses) {
			if (isDamaging(access, host))
				yield finding(
					access.part,
					'shell.destructive',
					'is a disk or a vital folder, and would be destroyed',
				);
			yield judgeAccess(access, host);
		}
		for (const unknown of facts.unknowns)
			if (matters(unknown)) yield finding(unknown.part, ...UNKNOWNS[unknown.kind]);
	}

	return (command, host) => {
		const findings = new Map<string, Finding>();
		for (const one of judge(read(command, host.home), host)) {
			if (one && (findings.size < MOST_FINDINGS || (one.firm && findings.size === MOST_FINDINGS)))
				findings.set(one.message, one);
		}
		return [...findings.values()];
	};
}

function finding(part: string, code: Code, predicate: string): Finding {
	return reasons.finding(code, `${quote(part)} ${predicate}.`);
}
