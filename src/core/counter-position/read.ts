import { parseJson } from '../../base/json/parse';
import { isObject, type JsonValue } from '../../base/json/value';

export const FIELDS = ['why_wrong', 'assumption', 'safer_alternative'] as const;
export type CounterPositionField = (typeof FIELDS)[number];

/** A counter-position in one of its two forms. A part that the agent left out is empty. */
export type Written = { text: string } | Fields;

/** Free text that labels its own parts is read as fields, and may omit the assumption. */
type Fields = Partial<Record<CounterPositionField, string>>;

/** `Risk:`, `2. Assumption:` or `### Safer alternative`, at the start of a line or sentence. */
const LABEL =
	/(?<=^|[.;!?] )[-#\d.) ]{0,8}(?:why[\w ]{0,30}wrong|risk|doubt|concern|objection|risiko|einwand|riesgo|risco|risque|rischio|(?<assumption>(?:\w{1,8} )?assumption[\w ]{0,20}|annahme|supuesto|suposici[oó]n|suposição|premissa|hypothèse|ipotesi)|(?<safer_alternative>safer|(?:a )?(?:safer[ _]|sicherere )?(?:alternativ[ea]|option)))(?: ?:|\r?$)/gim;
/** Emphasis in Markdown or HTML. An underscore inside a word is none. */
const EMPHASIS = /[*`]|~~|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<\/?(?:b|i|u|p|em|strong)>/giu;
const FIELD_BY_LETTERS = new Map(FIELDS.map((field) => [lettersOf(field), field]));

/** Undefined if the value holds neither text nor fields. */
export function readCounterPosition(value: JsonValue | undefined): Written | undefined {
	const decoded = typeof value === 'string' ? decode(value) : value;
	const written = Array.isArray(decoded) && decoded.some(isObject) ? decoded : [decoded];
	const objects = written.filter(isObject);
	if (objects.length === 0) {
		const text = textOf(decoded);
		return text === '' ? undefined : (labelledParts(text) ?? { text });
	}
	const entries = objects.flatMap((object) => Object.entries(object));
	if (entries.length === 0) return undefined;
	const fields = { why_wrong: '', assumption: '', safer_alternative: '' };
	for (const [key, part] of entries) {
		const field = FIELD_BY_LETTERS.get(lettersOf(key));
		if (field) fields[field] = `${fields[field]}\n${textOf(part)}`.trim();
	}
	return fields;
}

function labelledParts(text: string): Fields | undefined {
	const labels = [...text.matchAll(LABEL)];
	const fields: Fields = {};
	labels.forEach((label, at) => {
		const field = FIELDS.find((name) => label.groups?.[name]) ?? 'why_wrong';
		const part = text.slice(label.index + label[0].length, labels[at + 1]?.index);
		fields[field] = `${fields[field] ?? ''}\n${part}`.trim();
	});
	return labels[0]?.index === 0 && 'why_wrong' in fields && 'safer_alternative' in fields
		? fields
		: undefined;
}

/** Models often send a nested object as JSON text. */
function decode(text: string): JsonValue {
	if (!text.trimStart().startsWith('{')) return text;
	const parsed = parseJson(text.trim());
	return 'value' in parsed ? parsed.value : text;
}

/** The text in a value: a part may be a list of points, or an alternative call. */
function textOf(value: JsonValue | undefined): string {
	if (typeof value === 'string') return value.replace(EMPHASIS, '').trim() || value.trim();
	if (typeof value !== 'object' || value === null) return '';
	return Object.values(value).map(textOf).join('\n').trim();
}

/** `why_wrong`, `whyWrong` and `Why wrong` are one key. */
function lettersOf(key: string): string {
	return key.toLowerCase().replace(/[^a-z]/g, '');
}
