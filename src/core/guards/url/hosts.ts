import { readDomainPattern } from '../domain';
import { readPathPattern } from './paths';
import type { Target } from './target';

/** An entry of `hosts`. */
export interface HostRule {
	pattern: string;
	/** Empty for the scheme's default port, `*` for any. */
	port: string;
	path: string[];
}

const DEFAULT_PORTS = new Map([
	['http', '80'],
	['ws', '80'],
	['https', '443'],
	['wss', '443'],
	['ftp', '21'],
]);
const ENTRY = /^(?:[a-z][a-z\d+.-]*:\/\/)?(\[[^\]]+\]|[^/:]+)(?::(\d{1,5}|\*))?(\/[^?#]*)?$/i;

/** Reads an entry as people type it: `API.example.com`, `https://example.com:8443/v1/`, `::1`. */
export function readHostRule(entry: string): HostRule | undefined {
	const isBareIpv6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(entry);
	const [, name, port = '', path = ''] = ENTRY.exec(isBareIpv6 ? `[${entry}]` : entry) ?? [];
	if (name === undefined) return undefined;
	const pattern = name.startsWith('[')
		? URL.parse(`http://${name}`)?.hostname
		: readDomainPattern(name);
	return pattern ? { pattern, port, path: readPathPattern(path) } : undefined;
}

/** The port that a client connects to, as far as the URL tells. */
export function portOf({ scheme, port }: Target): string {
	return port || (DEFAULT_PORTS.get(scheme) ?? '');
}

export function permitsPort({ port }: HostRule, target: Target): boolean {
	return port === '*' || port === target.port || port === portOf(target);
}
