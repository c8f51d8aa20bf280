import { parseJson } from '../../base/json/parse';
import type { JsonObject } from '../../base/json/value';
import type { Doubt } from '../../core/action';
import { isFixed, parameterAt, plainText } from '../authored';
import { reasons } from '../reasons';

/** A header or a query parameter. */
export interface Pair {
	path: string;
	/** In lower case. */
	name: string;
	value: string;
	fixed: boolean;
}

interface HttpParts {
	parameters: JsonObject;
	saved: JsonObject;
	url?: URL;
	headers: Pair[];
	query: Pair[];
}

const PROXY = 'options.proxy';
const PAGINATION = 'options.pagination.pagination';
const FOLLOWS_REDIRECTS = ['options.redirect.redirect.followRedirects', 'options.followRedirect'];
const NAMES_A_REDIRECT = /^(?:redirect|return|continue|next|goto)/i;

const MESSAGES = {
	host: 'A supplied Host header names another site than the URL.',
	repeated: 'A supplied query parameter repeats one of the URL, and a server may take either.',
	proxy: 'The request goes through a supplied proxy. Type the proxy into the node.',
	pages:
		'Each response names the URL of the next page, which no guard sees. Page by a parameter instead.',
	redirect:
		'The URL asks for a redirect to another host, and the node follows redirects. Turn Follow Redirects off.',
};

/** The ways in which a request can reach something other than its URL. */
export function urlDoubts(parts: HttpParts): Doubt[] {
	const { parameters, saved, url, headers, query } = parts;
	const doubts: Doubt[] = [];
	const add = (code: keyof typeof reasons.specs, path: string, message: string) =>
		doubts.push({ ...reasons.finding(code, message, { path }), about: 'url' });

	const host = headers.find(
		({ name, value, fixed }) => !fixed && name === 'host' && value !== url?.host,
	);
	if (host) add('action.other-target', host.path, MESSAGES.host);
	const inUrl = new Set([...(url?.searchParams.keys() ?? [])].map((name) => name.toLowerCase()));
	const repeated = query.find(
		({ name, fixed }) => !fixed && inUrl.has(name) && !name.endsWith('[]'),
	);
	if (repeated) add('action.other-target', repeated.path, MESSAGES.repeated);
	if (!isFixed(parameterAt(saved, PROXY)) && parameterAt(parameters, PROXY)) {
		add('action.other-target', PROXY, MESSAGES.proxy);
	}
	if (parameterAt(parameters, `${PAGINATION}.paginationMode`) === 'responseContainsNextURL') {
		add('action.further-requests', `${PAGINATION}.nextURL`, MESSAGES.pages);
	}
	if (followsRedirectAway(parts)) add('action.further-requests', 'url', MESSAGES.redirect);
	return doubts;
}

function followsRedirectAway({ parameters, saved, url }: HttpParts): boolean {
	if (!url?.search || isFixed(saved.url)) return false;
	if (FOLLOWS_REDIRECTS.some((path) => parameterAt(parameters, path) === false)) return false;
	return [...url.searchParams].some(([name, value]) => {
		const host = NAMES_A_REDIRECT.test(name) && URL.parse(value, url.href)?.host;
		return host && host !== url.host;
	});
}

const JSON_PARTS = [
	'jsonBody',
	'jsonQuery',
	'jsonHeaders',
	'bodyParametersJson',
	'queryParametersJson',
	'headerParametersJson',
];
const keysIn = (text: string) => text.match(/["']\s{0,20}:/g)?.length ?? 0;

/**
 * `{"note": "{{ note }}"}` lets a value add a key, and a server keeps the last of two.
 * @param repairs the node mends broken JSON, where the others refuse it
 */
export function jsonDoubts(
	saved: JsonObject,
	repairs: boolean,
): (parameters: JsonObject) => Doubt[] {
	const paths = JSON_PARTS.filter((path) => !isFixed(saved[path]));
	return (parameters) =>
		paths.flatMap((path) => {
			const json = parameters[path];
			if (typeof json !== 'string') return [];
			const parsed = parseJson(json);
			if ('value' in parsed) return [];
			const addsKeys = repairs && keysIn(json) > keysIn(plainText(saved[path]));
			if (parsed.problem === 'syntax' && !addsKeys) return [];
			const message = `The JSON would not be sent as it reads: ${parsed.detail}. Write each value as {{ JSON.stringify(value) }}.`;
			return reasons.finding('action.injected', message, { path });
		});
}
