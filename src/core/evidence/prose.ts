import type { JsonValue } from '../../base/json/value';
import { decode } from './result/content';
import { leavesOf } from './result/leaves';
import { straighten } from './words';

export interface Sentence {
	text: string;
	/** It is an entry of a list or a table, where a record's fields are usually shown. */
	listed: boolean;
}

const QUOTED_KEYS = /^(?:citations?|sources?|references?|quotes?)$/i;
const MESSAGE_KEYS = /^(?:|output|message|text|reply|response|answer|content|body)$/i;
const LIST_MARK = /^(?:[-*+•|]|\d{1,3}[.)])(?=\s)/;
const SENTENCE_END = /(?<=[.!?…]["')]?)(?<!\b(?:mr|mrs|ms|dr|no|st|vs|e\.g|i\.e|[ap]\.m)\.)\s/i;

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
		.map(({ key, text }) => (MESSAGE_KEYS.test(key) || /[\s.!]/.test(text) ? text : `- ${text}`))
		.flatMap(withoutCode)
		.map(straighten);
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
