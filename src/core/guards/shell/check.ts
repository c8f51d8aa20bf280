import type { Finding } from '../../../base/finding';
import type { GuardCheck, Host } from '../kind';
import { confineTo } from '../path/folders';
import { RELATIVE } from '../path/location';
import { nameText } from '../path/name';
import { offLimits } from '../path/off-limits';
import { isOwn } from '../url/own';
import { readTarget } from '../url/target';
import { allowlist } from './allowlist';
import { isDamaging } from './damage';
import { discardTest } from './discards';
import { loadShellReader, type Access, type ShellFacts, type Unknown } from './facts';
import { accessFinding, findingFor, unparsedFinding, type Fault } from './messages';

interface ShellRule {
	programs?: string[];
	writable?: string[];
	denyPaths?: string[];
}

const MOST_FINDINGS = 20;
/** `*` would hand `-delete` to a program as an option, and xargs would split `a /etc` in two. */
const TRICKY_NAME = /^-|\s(?:-\S|\.\.$|$)/;

export async function shellCheck(rule: ShellRule): Promise<GuardCheck<string>> {
	const { programs, writable, denyPaths } = rule;
	const read = await loadShellReader();
	const isListed = programs && allowlist(programs);
	const discardsWork = discardTest(programs);
	const restrictionOf = offLimits(denyPaths);
	const escapeOf = programs || writable ? confineTo(writable ?? []) : undefined;

	/** An unknown counts when some part of the rule depends on it. */
	function matters({ kind }: Unknown): boolean {
		if (kind === 'program' || kind === 'script' || kind === 'deletion') return true;
		if (kind === 'read') return Boolean(programs ?? denyPaths);
		return Boolean(programs ?? writable ?? (kind === 'write' && denyPaths));
	}

	function faultOf({ action, tree, location }: Access, host: Host): Fault | undefined {
		const reach = action === 'name' ? 'name' : tree ? 'tree' : 'content';
		const restriction = restrictionOf(location, reach, host);
		if (restriction || !escapeOf || action === 'name' || action === 'read') return restriction;
		const escape = escapeOf(location, host);
		if (escape)
			return escape.anchor === RELATIVE && writable ? 'unwritable-relative' : 'unwritable';
		const isTricky = location.names.some((name) => TRICKY_NAME.test(nameText(name)));
		return action === 'write' && isTricky ? 'tricky-name' : undefined;
	}

	function* judge(facts: ShellFacts, host: Host): Generator<Finding> {
		if (facts.unparsed) yield unparsedFinding(facts.unparsed);
		for (const { kind, part } of facts.hazards) {
			// With a list, `writable` says where a delete is welcome.
			if (kind !== 'forced-delete' || !programs) yield findingFor(kind, part);
		}
		for (const command of facts.commands) {
			if (isListed && !isListed(command)) yield findingFor('unlisted', command.program);
			else if (discardsWork(command)) {
				yield findingFor('discard', [command.program, ...command.words.slice(0, 8)].join(' '));
			}
		}
		for (const access of facts.accesses) {
			if (isDamaging(access, host)) yield accessFinding('damage', access);
			const fault = faultOf(access, host);
			if (fault) yield accessFinding(fault, access);
		}
		for (const url of host.ownUrls.length > 0 ? facts.urls : []) {
			const target = readTarget(url);
			if (target && isOwn(target, host.ownUrls))
				yield findingFor('own-api', `${target.scheme}://${target.host}`);
		}
		for (const { kind, part } of facts.unknowns.filter(matters)) yield findingFor(kind, part);
	}

	return (command, host) => {
		const findings = new Map<string, Finding>();
		for (const finding of judge(read(command, host.home), host)) {
			// A firm finding has a place of its own, or `onFail: review` could let it through.
			if (findings.size < MOST_FINDINGS + Number(finding.firm === true)) {
				findings.set(finding.message, finding);
			}
		}
		return [...findings.values()];
	};
}
