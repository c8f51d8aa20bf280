import { isObject, own, type JsonObject, type JsonValue } from '../../base/json/value';
import type { Doubt } from '../../core/action';
import { parameterAsText, parameterAt } from '../authored';
import { reasons } from '../reasons';

/** The older HTTP Request Tool takes the model's arguments through `{name}`. */
const PLACEHOLDER = /\{([\w-]+)\}/g;
const AS_EXPRESSION = /\{\{ \$fromAI\('([\w-]+)'\) \}\}/g;

/** Each part of a request is given as JSON, as a list, or by the model in one argument. */
const PARTS = [
	{ mode: 'specifyQuery', json: 'jsonQuery', list: 'parametersQuery', argument: 'qs' },
	{ mode: 'specifyHeaders', json: 'jsonHeaders', list: 'parametersHeaders', argument: 'headers' },
	{ mode: 'specifyBody', json: 'jsonBody', list: 'parametersBody', argument: 'body' },
];

interface Filler {
	text(template: string, place: 'url' | 'json' | 'value'): string;
	whole(argument: string): JsonValue;
}

function fill(parameters: JsonObject, filler: Filler): JsonObject {
	const filled = { ...parameters };
	if (typeof parameters.url === 'string') filled.url = filler.text(parameters.url, 'url');
	for (const { mode, json, list, argument } of PARTS) {
		if (parameters[mode] === 'model') filled[json] = filler.whole(argument);
		else if (typeof parameters[json] === 'string')
			filled[json] = filler.text(parameters[json], 'json');
		const values = entriesOf(parameters, list).map((entry) => ({
			...entry,
			value:
				entry.valueProvider === 'fieldValue'
					? filler.text(parameterAsText(entry.value ?? ''), 'value')
					: filler.whole(parameterAsText(entry.name ?? '')),
		}));
		if (values.length > 0) filled[list] = { values };
	}
	return filled;
}

function entriesOf(parameters: JsonObject, list: string): JsonObject[] {
	const values = parameterAt(parameters, `${list}.values`);
	return Array.isArray(values) ? values.filter(isObject) : [];
}

/** Saved parameters with each placeholder written as an expression, so that it is not taken as fixed. */
export function withPlaceholders(saved: JsonObject): JsonObject {
	const expression = (name: string) => `{{ $fromAI('${name}') }}`;
	return fill(saved, {
		text(template) {
			const text = template.replace(PLACEHOLDER, (_mark, name: string) => expression(name));
			return text === template ? template : text.replace(/^=?/, '=');
		},
		whole: (name) => `=${expression(name)}`,
	});
}

/** Fills the placeholders in as the node does: one after the other, each in its first place. */
export function fillPlaceholders(parameters: JsonObject, args: JsonObject): JsonObject {
	const isString = (name: string) =>
		entriesOf(parameters, 'placeholderDefinitions').some(
			(one) => one.name === name && one.type === 'string',
		);
	return fill(parameters, {
		text(template, place) {
			let text = template;
			for (const [mark, name] of template.matchAll(PLACEHOLDER)) {
				const value = own(args, name) ?? null;
				if (value === null) continue;
				let written =
					place === 'url' ? withoutQuotes(parameterAsText(value)) : parameterAsText(value);
				const isBare = !written.startsWith('"') && !text.includes(`"${mark}"`);
				if (place === 'json' && isBare && isString(name)) written = `"${written}"`;
				text = text.replace(mark, () => written);
			}
			// Half of a surrogate pair would make `encodeURI` throw.
			return place === 'url' ? encodeURI(text.replace(/\p{Surrogate}/gu, '\uFFFD')) : text;
		},
		whole: (name) => own(args, name) ?? null,
	});
}

function withoutQuotes(text: string): string {
	let end = text.length;
	while (end > 0 && `'"`.includes(text[end - 1])) end -= 1;
	return text.slice(0, end).replace(/^['"]+/, '');
}

/**
 * The node fills a placeholder with `String.replace`, which expands `$'` and the like.
 * @param saved as `withPlaceholders` gives them
 */
export function placeholderDoubts(saved: JsonObject): (args: JsonObject) => Doubt[] {
	const names = new Set<string>();
	fill(saved, {
		text(template) {
			for (const [, name] of template.matchAll(AS_EXPRESSION)) names.add(name);
			return template;
		},
		whole: () => null,
	});
	const message = 'The value holds a $ pattern, which the node would replace with other text.';
	return (args) =>
		[...names]
			.filter((name) => /\$['`&$]/.test(parameterAsText(own(args, name) ?? '')))
			.map((path) => reasons.finding('action.placeholder', message, { path }));
}
