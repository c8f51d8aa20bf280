import { isObject, own, type JsonObject, type JsonValue } from '../../base/json/value';
import type { Doubt } from '../../core/action';
import { reasons } from '../reasons';

/** The older HTTP Request Tool takes the model's arguments through `{name}`. */
const PLACEHOLDER = /(?<!\{)\{([\w-]+)\}(?!\})/g;
const TEXTS = ['url', 'jsonQuery', 'jsonHeaders', 'jsonBody'];
const LISTS = ['parametersQuery', 'parametersHeaders', 'parametersBody'];
/** A part that the model writes as a whole, and the argument that holds it. */
const WHOLE_PARTS = [
	['specifyQuery', 'jsonQuery', 'qs'],
	['specifyHeaders', 'jsonHeaders', 'headers'],
	['specifyBody', 'jsonBody', 'body'],
];

interface Filler {
	text(template: string, parameter: string): string;
	whole(name: string): JsonValue;
}

function fill(parameters: JsonObject, filler: Filler): JsonObject {
	const filled = { ...parameters };
	for (const name of TEXTS) {
		const text = parameters[name];
		if (typeof text === 'string') filled[name] = filler.text(text, name);
	}
	for (const name of LISTS) {
		const list = parameters[name];
		if (!isObject(list) || !Array.isArray(list.values)) continue;
		const values = list.values.filter(isObject).map((entry) => ({
			...entry,
			value:
				entry.valueProvider === 'fieldValue'
					? filler.text(`${entry.value ?? ''}`, name)
					: filler.whole(`${entry.name}`),
		}));
		filled[name] = { values };
	}
	for (const [mode, name, argument] of WHOLE_PARTS) {
		if (parameters[mode] === 'model') filled[name] = filler.whole(argument);
	}
	return filled;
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
	return fill(parameters, {
		text(template, parameter) {
			let text = template;
			for (const [mark, name] of template.matchAll(PLACEHOLDER)) {
				const value = own(args, name);
				if (value === undefined || value === null) continue;
				const written = parameter === 'url' ? withoutQuotes(String(value)) : asText(value);
				text = text.replace(mark, () => written);
			}
			return parameter === 'url' ? encodeURI(Buffer.from(text).toString()) : text;
		},
		whole: (name) => own(args, name) ?? null,
	});
}

const asText = (value: JsonValue) => (typeof value === 'string' ? value : JSON.stringify(value));

function withoutQuotes(text: string): string {
	let end = text.length;
	while (end > 0 && `'"`.includes(text[end - 1])) end -= 1;
	return text.slice(0, end).replace(/^['"]+/, '');
}

/** The node fills a placeholder with `String.replace`, which expands `$'` and the like. */
export function placeholderDoubts(saved: JsonObject): (args: JsonObject) => Doubt[] {
	const inText = /(?<!"=)\{\{ \$fromAI\('([\w-]+)'\) \}\}|"=\{\{ \$fromAI\('([\w-]+)'\) \}\}(?!")/g;
	const names = new Set(
		Array.from(JSON.stringify(saved).matchAll(inText), (mark) => mark[1] ?? mark[2]),
	);
	const url = /^=\{\{ \$fromAI\('([\w-]+)'\) \}\}$/.exec(`${saved.url}`);
	if (url) names.add(url[1]);
	const message = 'The value holds a $ pattern, which the node would replace with other text.';
	return (args) =>
		[...names]
			.filter((name) => /\$['`&$]/.test(asText(own(args, name) ?? '')))
			.map((path) => reasons.finding('action.placeholder', message, { path }));
}
