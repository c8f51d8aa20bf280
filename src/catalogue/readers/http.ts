import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { gravest, type Action, type Doubt } from '../../core/action';
import { isFixed, parameterAt, plainText } from '../authored';
import { effectOfMethod } from '../method';
import { reasons } from '../reasons';
import { fillPlaceholders, placeholderDoubts } from './placeholders';
import type { ParameterReader, ReadNode } from './reader';

/** Where the versions of the HTTP nodes keep each part: in lists of pairs, or as JSON. */
const HEADERS = [
	'headerParameters.parameters',
	'headerParametersUi.parameter',
	'parametersHeaders.values',
	'jsonHeaders',
	'headerParametersJson',
];
const QUERY = [
	'queryParameters.parameters',
	'queryParametersUi.parameter',
	'parametersQuery.values',
	'jsonQuery',
	'queryParametersJson',
];
const JSON_PARTS = ['jsonBody', 'jsonQuery', 'jsonHeaders', 'bodyParametersJson'];
/** Many servers take the method from one of these instead. */
const OVERRIDES = /^(?:x-http-method(?:-override)?|x-method-override|_method)$/;
const NAMES_A_REDIRECT = /^(?:redirect|return|continue|next|goto)/i;

interface Pair {
	path: string;
	/** In lower case. */
	name: string;
	value: JsonValue;
	fixed: boolean;
}

export function httpReader({ type, version, saved }: ReadNode): ParameterReader {
	const method =
		type === 'facebookGraphApi'
			? 'httpRequestMethod'
			: type === 'httpRequest' && version < 3
				? 'requestMethod'
				: 'method';
	const present = (paths: string[]) =>
		paths.filter((path) => parameterAt(saved, path) !== undefined);
	const [headerPaths, queryPaths] = [present(HEADERS), present(QUERY)];
	const jsonPaths = JSON_PARTS.filter((path) => !isFixed(saved[path]));
	const hasPlaceholders = type === 'toolHttpRequest';
	const expandedIn = hasPlaceholders ? placeholderDoubts(saved) : () => [];

	return {
		decidedBy: [method],
		complete: hasPlaceholders ? fillPlaceholders : undefined,
		read(parameters, input) {
			const headers = headerPaths.flatMap((path) => pairsAt(parameters, saved, path));
			const query = queryPaths.flatMap((path) => pairsAt(parameters, saved, path));
			const url = URL.canParse(plainText(parameters.url))
				? new URL(plainText(parameters.url))
				: undefined;
			const own = effectOfMethod(plainText(parameters[method] ?? 'GET'));
			const overrides = [...headers, ...query]
				.filter(({ name }) => OVERRIDES.test(name))
				.map(({ value }) => `${value}`)
				.concat(url?.searchParams.getAll('_method') ?? [])
				.map(effectOfMethod);
			const effect = gravest([own, ...overrides]);
			const action: Partial<Action> = {
				effect,
				verb: effect === 'destructive' ? 'delete' : undefined,
			};
			if (effect !== own) action.effectVaries = true;
			if (!input) return action;
			const aboutUrl = [
				...otherTargets(parameters, saved, headers, query, url),
				...furtherRequests(parameters, saved, url),
			];
			action.doubts = [
				...aboutUrl.map((doubt): Doubt => ({ ...doubt, about: 'url' })),
				...jsonPaths.flatMap((path) => repeatedKeys(parameters[path], path)),
				...expandedIn(input),
			];
			return action;
		},
	};
}

function pairsAt(parameters: JsonObject, saved: JsonObject, path: string): Pair[] {
	let given = parameterAt(parameters, path);
	if (typeof given === 'string') {
		const parsed = parseJson(given);
		given = 'value' in parsed ? parsed.value : undefined;
	}
	const pair = (at: string, name: JsonValue, value: JsonValue = ''): Pair => ({
		path: at,
		name: `${name}`.trim().toLowerCase(),
		value,
		fixed: isFixed(parameterAt(saved, at)),
	});
	if (isObject(given)) return Object.entries(given).map(([name, value]) => pair(path, name, value));
	if (!Array.isArray(given)) return [];
	return given.flatMap((entry, at) =>
		isObject(entry) ? pair(`${path}[${at}]`, entry.name, entry.value) : [],
	);
}

function otherTargets(
	parameters: JsonObject,
	saved: JsonObject,
	headers: Pair[],
	query: Pair[],
	url?: URL,
): Doubt[] {
	const doubt = (path: string, message: string) =>
		reasons.finding('action.other-target', message, { path });
	const inUrl = new Set([...(url?.searchParams.keys() ?? [])].map((name) => name.toLowerCase()));
	const doubts = [
		...headers
			.filter(({ name, value, fixed }) => !fixed && name === 'host' && value !== url?.host)
			.map(({ path }) => doubt(path, 'A supplied Host header names another site than the URL.')),
		...query
			.filter(({ name, fixed }) => !fixed && inUrl.has(name) && !name.endsWith('[]'))
			.map(({ path }) =>
				doubt(
					path,
					'A supplied query parameter repeats one of the URL, and a server may take either.',
				),
			),
	];
	const proxy = 'options.proxy';
	if (parameterAt(parameters, proxy) && !isFixed(parameterAt(saved, proxy))) {
		doubts.push(
			doubt(proxy, 'The request goes through a supplied proxy. Type the proxy into the node.'),
		);
	}
	return doubts;
}

function furtherRequests(parameters: JsonObject, saved: JsonObject, url?: URL): Doubt[] {
	const doubt = (path: string, message: string) => [
		reasons.finding('action.further-requests', message, { path }),
	];
	const pagination = 'options.pagination.pagination';
	if (parameterAt(parameters, `${pagination}.paginationMode`) === 'responseContainsNextURL') {
		return doubt(
			`${pagination}.nextURL`,
			'Each response names the URL of the next page, which no guard sees. Page by a parameter instead.',
		);
	}
	const staysPut = ['options.redirect.redirect.followRedirects', 'options.followRedirect'].some(
		(path) => parameterAt(parameters, path) === false,
	);
	if (!url || staysPut || isFixed(saved.url)) return [];
	const leadsAway = ([name, value]: [string, string]) =>
		NAMES_A_REDIRECT.test(name) &&
		URL.canParse(value, url.href) &&
		new URL(value, url).host !== url.host;
	return [...url.searchParams].some(leadsAway)
		? doubt(
				'url',
				'The URL asks for a redirect to another host, and the node follows redirects. Turn Follow Redirects off.',
			)
		: [];
}

/** `{"note": "{{ note }}"}` lets a value add a key, and a server keeps the last of two. */
function repeatedKeys(json: JsonValue | undefined, path: string): Doubt[] {
	const parsed = typeof json === 'string' ? parseJson(json) : undefined;
	if (!parsed || !('problem' in parsed) || parsed.problem !== 'duplicate-key') return [];
	const message = `In the JSON, ${parsed.detail}. Write each value as {{ JSON.stringify(value) }}.`;
	return [reasons.finding('action.injected', message, { path })];
}
