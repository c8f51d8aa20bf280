import type { JsonValue } from '../../base/json/value';
import { decode } from './result/content';
import { leavesOf } from './result/leaves';
import { nameWords, straighten } from './words';

export interface Sentence {
	text: string;
	/** It is an entry of a list or a table, where a record's fields are usually shown. */
	listed: boolean;
}

/** How much of a text is read for claims and values: about 8,000 words. */
export const MAX_PROSE_LENGTH = 50_000;

const QUOTED_KEYS = /^(?:citations?|sources?|references?|quotes?)$/i;
const MESSAGE_KEYS = /^(?:|output|message|text|reply|response|answer|content|body|confirmation)$/i;
const STATUS_KEY = /(?:status|result|outcome|^action)$/i;
const LIST_MARK = /^(?:[-*+•|]|\d{1,3}[.)])(?=\s)/;
const ABBREVIATION = String.raw`\b(?:mr|mrs|ms|dra?|sra?|sig|dott|n[or]|st|vs|ca|[a-z]\.[a-z]|z\. b|z)\.`;
/** German writes dates as "am 3. Mai" and "26.02.". */
const ORDINAL = String.raw`(?:\b(?:am|de[mn]|zum|vom) |\b\d\d?\.)\d\d?\.|(?:tag|woch), \d\d?\.`;
const SENTENCE_END = new RegExp(
	String.raw`(?<=[.!?…]["')]?)(?<!${ABBREVIATION}|${ORDINAL})\s`,
	'i',
);

/** A model's output as data: without its thinking, and decoded if it is JSON, fenced or not. */
export function unwrapOutput(output: JsonValue): JsonValue {
	if (typeof output !== 'string') return output;
	const thought = output.trimStart().startsWith('<think') ? /<\/think(?:ing)?>/.exec(output) : null;
	const text = (thought ? output.slice(thought.index + thought[0].length) : output).trim();
	const fenced = text.startsWith('```') && text.indexOf('```', 3) === text.length - 3;
	return decode(fenced ? text.slice(3, -3).replace(/^\w*\s/, '') : text);
}

/** The texts in which an output speaks for itself. */
export function proseOf(output: JsonValue): string[] {
	return leavesOf(unwrapOutput(output))
		.filter(({ value }) => typeof value === 'string')
		.filter(({ key, holder }) => !QUOTED_KEYS.test(key) && !QUOTED_KEYS.test(holder?.key ?? ''))
		.map(({ key, text }) => asProse(key, text))
		.flatMap(withoutCode)
		.map(straighten);
}

/** A field's bare value reads like the entry of a list. */
function asProse(key: string, text: string): string {
	if (STATUS_KEY.test(key) && /^[\p{L}_ ]{1,40}$/u.test(text)) {
		return `- ${nameWords(key.replace(STATUS_KEY, '')).join(' ')} status: ${text.replaceAll('_', ' ')}`;
	}
	return MESSAGE_KEYS.test(key) || /[.!\n]|(?:\S+ ){5}/.test(text.slice(0, 200))
		? text
		: `- ${text}`;
}

/** Fenced code is shown, not said, unless it is the message itself wrapped in JSON. */
function withoutCode(text: string): string[] {
	const parts = text.split('```');
	return parts.flatMap((part, index) => {
		if (index % 2 === 0 || index === parts.length - 1) return [part];
		const fields = part.startsWith('json') ? leavesOf(part.slice(4)) : [];
		return fields.filter(({ key }) => key && MESSAGE_KEYS.test(key)).map((field) => field.text);
	});
}

/** Splits a text into sentences, without Markdown or HTML. Block quotes are someone else's words. */
export function sentencesOf(text: string): Sentence[] {
	const plain = text
		.replace(/<\/?(?:p|br|div|li|tr|h\d)\b[^<>]*>/gi, '\n')
		.replace(/<\/?(?:a|b|i|em|strong|span|u|ul|ol|td|table|body|html)(?:\s[^<>]*)?>/gi, '')
		.replace(/&(?:#39|#x27|apos|rsquo);/g, "'")
		.replace(/[\u200b-\u200d\u00ad]/g, '')
		.replace(/[^\S\r\n]+/g, ' ');
	return plain.split(/[\r\n]+/).flatMap((raw) => {
		const line = raw.trim();
		if (line.startsWith('>')) return [];
		const listed = LIST_MARK.test(line);
		return line
			.replace(LIST_MARK, '')
			.replace(/[*`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '')
			.split(SENTENCE_END)
			.map((sentence) => ({ text: sentence.trim(), listed }))
			.filter((sentence) => sentence.text !== '');
	});
}
