import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../text';
import type { JsonValue } from './value';

export const MAX_DEPTH = 64;

export interface JsonProblem {
	problem: 'syntax' | 'duplicate-key' | 'too-deep' | 'inexact-number';
	/** A clause for a sentence: `the key "a" appears twice (line 3, column 2)`. */
	detail: string;
}
export type ParsedJson = { value: JsonValue } | JsonProblem;

/** Made once: a text can hold thousands of broken objects, and a stack trace is slow to take. */
const STOP = new Error('The text is refused.');

/** Parses strict JSON, and refuses text that two programs could read differently. */
export function parseJson(text: string, maxDepth = MAX_DEPTH): ParsedJson {
	const open: Array<Set<string> | undefined> = [];
	let found: JsonProblem = { problem: 'syntax', detail: 'it is not JSON' };
	const refuse = (problem: JsonProblem['problem'], what: string, line: number, column: number) => {
		found = { problem, detail: `${what} (line ${line + 1}, column ${column + 1})` };
		throw STOP;
	};
	const enter = (keys: Set<string> | undefined, line: number, column: number) => {
		if (open.push(keys) > maxDepth) {
			refuse('too-deep', `it is nested more than ${maxDepth} levels deep`, line, column);
		}
	};
	try {
		visit(
			text,
			{
				onObjectBegin: (_offset, _length, line, column) => enter(new Set(), line, column),
				onArrayBegin: (_offset, _length, line, column) => enter(undefined, line, column),
				onObjectEnd: () => void open.pop(),
				onArrayEnd: () => void open.pop(),
				onObjectProperty: (key, _offset, _length, line, column) => {
					const keys = open.at(-1);
					if (keys?.has(key)) {
						refuse('duplicate-key', `the key ${quote(key, 60)} appears twice`, line, column);
					}
					keys?.add(key);
				},
				onLiteralValue: (value: unknown, offset, length, line, column) => {
					if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
					const written = text.slice(offset, offset + length);
					if (Number.isFinite(value) && (/[.e]/i.test(written) || `${value}` === written)) return;
					const what = `the number ${written.slice(0, 40)} is too large to be read exactly`;
					refuse('inexact-number', what, line, column);
				},
				onError: (code, offset, _length, line, column) => {
					const words = printParseErrorCode(code).replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
					refuse('syntax', commonSlip(text, offset) ?? words.toLowerCase(), line, column);
				},
			},
			{ disallowComments: true },
		);
		return { value: JSON.parse(text) as JsonValue };
	} catch {
		return found;
	}
}

/** Names the mistakes that people make when they type or paste JSON. */
function commonSlip(text: string, offset: number): string | undefined {
	const rest = text.slice(offset, offset + 40);
	if (rest === '' && text.trim() === '') return 'it is empty';
	if (rest.startsWith('```')) return 'it is inside a Markdown fence, which must go';
	if (/^(?:\/[/*]|#)/.test(rest)) return 'JSON has no comments';
	if (/^['“”‘’]/.test(rest)) return 'JSON takes only straight double quotes';
	if (/^(?! )[\p{Zs}\p{Cf}]/u.test(rest))
		return 'it holds an unseen character, such as a no-break space';
	const [word] = /^-?(?:NaN|Infinity|undefined|None|True|False)\b/.exec(rest) ?? [];
	if (word) return `JSON has no ${word}`;
	if (/^(?:---\s|[a-z_$][\w$]*:\s)/i.test(rest))
		return 'JSON takes keys in double quotes, and YAML is not read';
	const followsComma = /^[}\]]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(',');
	return followsComma ? 'a comma follows the last entry' : undefined;
}
