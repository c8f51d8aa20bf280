import { matchAt, type WrittenCall } from './positions';

const CALL_START = /\s*(print\s*\(\s*)?(?:(?:default_api|functions)\.)?([\w.-]{1,256})\(/y;
const TOKEN =
	/\s*(?:(?<key>\w+)\s*=|(?<text>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?<word>[\w.+-]+)|(?<mark>[[\]{}:,)]))/y;
const CONSTANTS = new Map([
	['True', 'true'],
	['False', 'false'],
	['None', 'null'],
]);

/**
 * Reads `name(key=value)`, or several in a row or a list. Literal values are respelled as JSON, for
 * the strict parser to judge. Nothing is evaluated, so an expression or a positional value fails.
 */
export function pythonCalls(text: string, start: number): WrittenCall | undefined {
	const isList = text[start] === '[';
	const calls: string[] = [];
	let end = isList ? start + 1 : start;
	for (let call = oneCall(text, end); call; call = oneCall(text, end)) {
		calls.push(call.json);
		end = call.end + (matchAt(/\s*,/y, text, call.end)?.[0].length ?? 0);
	}
	const startsAnother = matchAt(CALL_START, text, end);
	if (calls.length === 0 || startsAnother || (isList && !matchAt(/\s*\]/y, text, end)))
		return undefined;
	return { json: `[${calls.join()}]`, end };
}

function oneCall(text: string, start: number): WrittenCall | undefined {
	const head = matchAt(CALL_START, text, start);
	if (!head) return undefined;
	const [opening, printed, name] = head;
	let [args, end] = ['', start + opening.length];
	for (let token = matchAt(TOKEN, text, end); token; token = matchAt(TOKEN, text, end)) {
		const { key, text: quoted, word, mark } = token.groups as Partial<Record<string, string>>;
		end += token[0].length;
		if (mark === ')') {
			if (printed) end += matchAt(/\s*\)/y, text, end)?.[0].length ?? 0;
			return { json: `{"name":"${name}","arguments":{${args.replace(/, $/, '')}}}`, end };
		}
		if (key) args += `"${key}":`;
		else args += `${quoted ? jsonString(quoted) : (CONSTANTS.get(word ?? '') ?? word ?? mark)} `;
	}
	return undefined;
}

function jsonString(quoted: string): string {
	const respell = (part: string) => (part === '"' ? '\\"' : part === "\\'" ? "'" : part);
	return `"${quoted.slice(1, -1).replace(/\\.|"/g, respell)}"`;
}
