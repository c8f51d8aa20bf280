import type { Finding } from '../../../base/finding';
import { quote } from '../../../base/text';
import { matchesDomain } from '../domain';
import type { GuardCheck } from '../kind';
import { permitsPort, readHostRule, type HostRule } from './hosts';
import { networkOf } from './network';
import { isOwn } from './own';
import { hidesTraversal, isUnderPath, readPathPattern } from './paths';
import { reasons } from './reasons';
import { readTarget, type Target } from './target';

interface Options {
	hosts?: string[];
	schemes?: string[];
	paths?: string[];
	allowPrivate: boolean;
}

export function compileUrlCheck(options: Options): GuardCheck<string> {
	const { schemes = ['https'], allowPrivate } = options;
	const hosts = options.hosts?.flatMap((entry) => readHostRule(entry) ?? []);
	const paths = options.paths?.map(readPathPattern);

	return (text, { ownUrls }) => {
		const target = readTarget(text);
		// No message shows the whole URL, which may hold a password or a token.
		if (!target) return [invalid()];
		const findings: Finding[] = [];
		if (!schemes.includes(target.scheme)) {
			const message = `The scheme ${quote(target.scheme)} is not permitted. To permit it, add it to schemes.`;
			findings.push(reasons.finding('url.scheme', message));
		}
		if (target.host === '') return findings.length > 0 ? findings : [invalid()];

		if (isOwn(target, ownUrls)) {
			const message = `${quote(target.host)} is this n8n instance, where the rules could be changed.`;
			findings.unshift(reasons.finding('url.protected', message));
		}
		const named = hosts?.filter(({ pattern }) => matchesDomain(pattern, target.host));
		if (!allowPrivate && isPrivate(target.host, named)) {
			const message = `${quote(target.host)} is on a private network. To permit that, turn on allowPrivate.`;
			findings.push(reasons.finding('url.private', message));
		}
		const rules = named?.filter((rule) => permitsPort(rule, target));
		if (rules?.length === 0) {
			const place = target.port ? `${target.host}:${target.port}` : target.host;
			const message = `${quote(place)} is not a permitted host. To permit it, add it to hosts.`;
			findings.push(reasons.finding('url.host', message));
		} else {
			const pathLists = [paths, rules?.map(({ path }) => path)];
			findings.push(...checkPath(target, pathLists));
		}
		if (target.hasUserInfo) {
			const message = `The URL has a user name before its real host, ${quote(target.host)}. Sign in with a credential instead.`;
			findings.push(reasons.finding('url.user-info', message));
		}
		if (target.doubt) findings.push(ambiguous(target.doubt));
		return findings;
	};
}

/** A name such as `wiki.internal` is meant if the policy lists it. */
function isPrivate(host: string, named: HostRule[] = []): boolean {
	const network = networkOf(host);
	if (network === 'private-name') return named.every(({ pattern }) => pattern === '*');
	return network !== 'public';
}

/** The path must be within one pattern of each list. */
function checkPath(target: Target, lists: Array<string[][] | undefined>): Finding[] {
	const limiting = lists.filter((list): list is string[][] => !!list?.every((one) => one.length));
	if (limiting.length === 0) return [];
	if (!limiting.every((list) => list.some((pattern) => isUnderPath(pattern, target)))) {
		const message = `The path ${quote(target.path)} is not permitted. Check paths, and the path of the entry in hosts.`;
		return [reasons.finding('url.path', message)];
	}
	return hidesTraversal(target) ? [ambiguous('its path hides a ".."')] : [];
}

function invalid(): Finding {
	const message = 'The text is not a complete URL with a host, such as https://example.com/page.';
	return reasons.finding('url.invalid', message);
}

function ambiguous(doubt: string): Finding {
	return reasons.finding('url.ambiguous', `Programs differ on where the URL leads: ${doubt}.`);
}
