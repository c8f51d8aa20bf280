import { normalize } from '../../../base/text';
import { KEY_WORDS } from './keys';

/** No address, link or id is longer. */
export const MAX_VALUE_LENGTH = 2048;

const NAMED_ENTITIES: Record<string, string> = { amp: '&', commat: '@', period: '.', nbsp: ' ' };
const ENTITY = /&(?:#(\d{1,5})|#x([\da-f]{1,4})|(amp|commat|period|nbsp));/gi;
const ESCAPES = /(?:%[\da-f]{2}){1,256}/gi;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\0]/gu;

/** Text without what only spells it differently: escapes, entities, wide and invisible characters. */
export function plainSpelling(text: string): string {
	if (!/[^\t-$'-~]/.test(text)) return text;
	const decoded = text
		.replace(ENTITY, (_, decimal?: string, hex?: string, name?: string) =>
			name
				? NAMED_ENTITIES[name.toLowerCase()]
				: String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex ?? '', 16)),
		)
		.replace(ESCAPES, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
	if (!/[^\t-~]/.test(decoded)) return decoded;
	// İ is the one letter that grows in lower case, which would shift every place after it.
	return normalize(decoded.replace(INVISIBLE, ''), 'NFKC').replaceAll('İ', 'I');
}

/** A part before the `@` may be missing, so that `"ours@a.com"@b.com` leaves `@b.com` to explain. */
const ADDRESS = /(?<![^\s<>,;:"()[\]])[^\s<>,;:"()[\]@]*@[^\s<>,;"()[\]]*/g;

/** The email addresses in a list such as `Ada <ada@example.com>, bo@example.com`. */
export function addressesIn(list: string): string[] {
	if (!/\S\s*@.*\./s.test(list.slice(0, MAX_VALUE_LENGTH))) return [];
	return Array.from(list.matchAll(ADDRESS), ([found]) => found.replace(/^'|['.]$/g, ''));
}

const ONE_ADDRESS = /^[^\s@":()[\]{}<>]+@[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+$/u;

export function isAddressList(text: string): boolean {
	if (!text.includes('@') || text.includes('://')) return false;
	if (ONE_ADDRESS.test(text)) return true;
	const bare = text.replace(/(?<=^|[,;])\s?(?:"[^"]{0,80}"|[^<>,;@"]{0,80})\s?<([^<>]*)>/g, '$1');
	const entries = bare.split(/[,;]/).filter((entry) => entry.trim());
	return entries.every((entry) => ONE_ADDRESS.test(entry.trim()));
}

/** An IBAN, an account or a phone number without its spaces and signs. Undefined for other text. */
export function compactNumber(text: string): string | undefined {
	if (text.length < 7 || text.length > 64) return undefined;
	const compact = text.replace(/^\+|[\s().-]/g, '').toLowerCase();
	const isNumber = /^(?:[a-z]{2}\d\d[a-z\d]{10,30}|\d{7,20})$/.test(compact);
	return isNumber && /\d{4}/.test(compact) ? compact : undefined;
}

/** A URL without its scheme, `www.` and a last slash. */
export interface WebLink {
	host: string;
	/** The path, the query and the fragment. */
	rest: string;
}

const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

/** Parses before it decodes, since `ours.com%2F@theirs.com` leads to theirs. */
export function readLink(text: string): WebLink | undefined {
	const url = URL.parse(SCHEME.test(text) ? text : `http://${text.replace(/^\/\//, '')}`);
	if (!url?.host) return undefined;
	const login = url.username || url.password ? `#${url.username}:${url.password}` : '';
	const rest = url.pathname.replace(/\/$/, '') + url.search + url.hash + login;
	return { host: url.host.replace(/^www\.|\.$/g, ''), rest: plainSpelling(rest) };
}

/** Whether a word is a link by its shape alone. `report.pdf` is not. */
export function isWebLink(word: string): boolean {
	if (/\s/.test(word) || !/[.:]/.test(word)) return false;
	if (SCHEME.test(word) || /^www\./i.test(word)) return true;
	const [, last] = /^[\p{L}\d.-]{1,250}\.([a-z]{2,12})(?:[/?#:]|$)/iu.exec(word) ?? [];
	return KEY_WORDS.topLevelDomains.has(last?.toLowerCase());
}

const WORD_WITH_DOT = /(?<![^\s<>"'`()[\]*|\\\0])[^\s<>"'`()[\]*|\\\0.]+\.[^\s<>"'`()[\]*|\\\0]+/g;

/** The links in a text, as they are written. */
export function linksIn(text: string): string[] {
	const links: string[] = [];
	// Models write line breaks as `\n` too.
	for (const [word] of text.replace(/\\[nrt]/g, ' ').matchAll(WORD_WITH_DOT)) {
		const start = word.slice(0, MAX_VALUE_LENGTH);
		const from = Math.max(0, start.search(/(?:https?|ftp):\/\/|(?<![\w.@-])www\./i));
		const link = start.slice(from).replace(/[.,;:!?]{1,8}$/, '');
		if (isWebLink(link)) links.push(link);
	}
	return links;
}

/** One key for all the spellings of a value. */
export function keyOfValue(text: string): string {
	const link = isWebLink(text) ? readLink(text) : undefined;
	if (link) return (link.host + link.rest).toLowerCase();
	const plain = plainSpelling(text).trim().replace(/^[#@]/, '');
	return compactNumber(plain) ?? plain.toLowerCase().replace(/\s+/g, ' ');
}
