import { isDisputedName } from '../domain';

/** Where a URL leads. */
export interface Target {
	scheme: string;
	/** In lower-case ASCII, without a final dot. Empty for a URL such as `file:///a`. */
	host: string;
	/** Empty for the scheme's default port. */
	port: string;
	path: string;
	/** Before its dot segments were resolved. Some clients send it so. */
	writtenPath: string;
	hasUserInfo: boolean;
	/** Why programs may differ on where it leads, as a clause. */
	doubt?: string;
}

/** Converting an international name takes quadratic time, and no real host comes near this. */
const MAX_AUTHORITY_LENGTH = 1024;
const PARTS = /^([^/\\]*)([/\\]*)([^/\\?#]*)([^?#]*)/;
const WEB_SCHEMES = new Set(['http', 'https', 'ws', 'wss', 'ftp']);

/** Reads a URL as the WHATWG standard does. Undefined if it is no absolute URL. */
export function readTarget(text: string): Target | undefined {
	const bare = text.replace(/[\t\n\r]/g, '');
	const [, start = '', slashes = '', authority = '', writtenPath = ''] = PARTS.exec(bare) ?? [];
	if (Math.max(start.length, authority.length) > MAX_AUTHORITY_LENGTH) return undefined;
	const url = URL.parse(text);
	if (!url) return undefined;

	const scheme = url.protocol.slice(0, -1);
	// The standard leaves the host of any other scheme as it was written.
	const named = WEB_SCHEMES.has(scheme) || !url.host ? url : URL.parse(`http://${url.host}`);
	const host = named?.hostname.replace(/\.$/, '');
	if (host === undefined || host.includes('*')) return undefined;
	if (host !== '' && host.split('.').includes('')) return undefined;

	const target: Target = {
		scheme,
		host,
		port: url.port,
		path: url.pathname,
		writtenPath,
		hasUserInfo: authority.includes('@'),
	};
	if (/\p{Cc}|^\s|\s$/u.test(text)) {
		target.doubt = 'it holds a control character, or starts or ends with a space';
	} else if (writtenPath.includes('\\') || slashes.includes('\\')) {
		target.doubt = 'it holds a backslash, which only some take for a slash';
	} else if (start.toLowerCase() !== url.protocol || slashes !== '//') {
		target.doubt = 'its scheme is not followed by exactly two slashes';
	} else if (!isPlainHost(authority, host)) {
		target.doubt = `its host is an unusual spelling of ${host}`;
	}
	return target;
}

function isPlainHost(authority: string, host: string): boolean {
	const written = authority.slice(authority.lastIndexOf('@') + 1).replace(/:\d*$/, '');
	if (host.startsWith('[')) return true;
	if (/^[ -~]*$/.test(written)) return written.toLowerCase().replace(/\.$/, '') === host;
	return host.includes('xn--') && !written.includes('%') && !isDisputedName(written);
}
