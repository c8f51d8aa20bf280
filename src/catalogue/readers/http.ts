import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject } from '../../base/json/value';
import { gravest, type Action } from '../../core/action';
import { parameterAsText, isFixed, parameterAt, plainText } from '../authored';
import { effectOfMethod } from '../method';
import { jsonDoubts, urlDoubts, type Pair } from './http-doubts';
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
/** Many servers take the method from one of these instead. */
const OVERRIDES = /^(?:x-http-method(?:-override)?|x-method-override|_method)$/;

function methodParameter({ type, version }: ReadNode): string {
	if (type === 'facebookGraphApi') return 'httpRequestMethod';
	return type === 'httpRequest' && version < 3 ? 'requestMethod' : 'method';
}

export function httpReader(node: ReadNode): ParameterReader {
	const { saved } = node;
	const method = methodParameter(node);
	const isPresent = (path: string) => parameterAt(saved, path) !== undefined;
	const [headerPaths, queryPaths] = [HEADERS.filter(isPresent), QUERY.filter(isPresent)];
	const hasPlaceholders = node.type === 'toolHttpRequest';
	const doubtsInJson = jsonDoubts(saved, hasPlaceholders);
	const doubtsInArguments = hasPlaceholders ? placeholderDoubts(saved) : () => [];

	return {
		decidedBy: [method],
		complete: hasPlaceholders ? fillPlaceholders : undefined,
		read(parameters, input) {
			const headers = headerPaths.flatMap((path) => pairsAt(parameters, saved, path));
			const query = queryPaths.flatMap((path) => pairsAt(parameters, saved, path));
			const url = URL.parse(plainText(parameters.url)) ?? undefined;
			const byMethod = effectOfMethod(plainText(parameters[method] ?? 'GET'));
			const overrides = [...headers, ...query]
				.filter(({ name }) => OVERRIDES.test(name))
				.map(({ value }) => value)
				.concat(url?.searchParams.getAll('_method') ?? []);
			const effect = gravest([byMethod, ...overrides.map(effectOfMethod)]);
			const action: Partial<Action> = {
				effect,
				verb: effect === 'destructive' ? 'delete' : undefined,
			};
			if (effect !== byMethod) action.effectVaries = true;
			if (!input) return action;
			const doubts = urlDoubts({ parameters, saved, url, headers, query });
			return {
				...action,
				doubts: [...doubts, ...doubtsInJson(parameters), ...doubtsInArguments(input)],
			};
		},
	};
}

function pairsAt(parameters: JsonObject, saved: JsonObject, path: string): Pair[] {
	let given = parameterAt(parameters, path);
	if (typeof given === 'string') {
		const parsed = parseJson(given);
		given = 'value' in parsed ? parsed.value : undefined;
	}
	const pair = (at: string, { name = '', value = '' }: JsonObject): Pair => ({
		path: at,
		name: parameterAsText(name).trim().toLowerCase(),
		value: parameterAsText(value),
		fixed: isFixed(parameterAt(saved, at)),
	});
	if (isObject(given))
		return Object.entries(given).map(([name, value]) => pair(path, { name, value }));
	if (!Array.isArray(given)) return [];
	return given.flatMap((entry, at) => (isObject(entry) ? pair(`${path}[${at}]`, entry) : []));
}
