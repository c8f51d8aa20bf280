import ipaddr from 'ipaddr.js';
import names from './data/local-names.json';

/**
 * `private-name` is only a convention, such as `wiki.internal`: DNS decides where a name leads.
 * `private` is an address outside the public internet.
 */
export type Network = 'loopback' | 'private' | 'private-name' | 'public';

const PUBLIC_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');

/** `host` is as the URL parser gives it, so an address has one spelling. */
export function networkOf(host: string): Network {
	const address = addressOf(host);
	if (!address) {
		const isUnder = (name: string) => host === name || host.endsWith(`.${name}`);
		if (names.loopback.some(isUnder)) return 'loopback';
		return !host.includes('.') || names.private.some(isUnder) ? 'private-name' : 'public';
	}
	const range = address.range();
	// A connection to 0.0.0.0 or [::] reaches this machine.
	if (range === 'loopback' || range === 'unspecified') return 'loopback';
	const isRoutable = address instanceof ipaddr.IPv4 || address.match(PUBLIC_IPV6);
	return range === 'unicast' && isRoutable ? 'public' : 'private';
}

/** One name for all the spellings that reach one machine. */
export function machineOf(host: string): string {
	return networkOf(host) === 'loopback' ? 'localhost' : (addressOf(host)?.toString() ?? host);
}

function addressOf(host: string): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
	if (!host.startsWith('[')) return /^[\d.]+$/.test(host) ? ipaddr.IPv4.parse(host) : undefined;
	// An IPv4 address inside an IPv6 one counts as itself.
	return ipaddr.process(host.slice(1, -1));
}
