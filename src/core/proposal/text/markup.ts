import { pythonCalls } from './python';
import { endOfJson, matchAt, type WrittenCall } from './positions';
import { taggedArguments } from './tagged';

const NAME = String.raw`([\w.-]{1,256})`;

/** Markup that names the tool. Its arguments follow. */
const HEADS = [
	// Qwen and Llama; Claude, MiniMax and DeepSeek; GLM.
	String.raw`<function=${NAME}>`,
	String.raw`<(?:\w{1,20}:|｜DSML｜)?invoke name="${NAME}">`,
	String.raw`<tool_call>\s{0,20}${NAME}(?=\s{0,20}(?:<arg_key>|</tool_call>|\{))`,
	// Mistral, DeepSeek, Kimi and OpenAI's Harmony.
	String.raw`\[TOOL_CALLS\]\s{0,20}${NAME}(?:\[CALL_ID\]\w{1,64})?(?:\[ARGS\]|(?=\s{0,20}\{))`,
	String.raw`<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?${NAME}(?:<｜tool▁sep｜>)?`,
	String.raw`<\|tool_call_begin\|>\s{0,20}(?:functions\.)?${NAME}(?::\d{1,9})?\s{0,20}<\|tool_call_argument_begin\|>`,
	String.raw`to=functions\.${NAME}(?: |<\|(?:channel|constrain|message)\|>|commentary|json){0,8}`,
	// ReAct, and the text that n8n's agent puts beside a call, which models imitate.
	String.raw`\bAction: {0,3}${NAME}\s{1,20}Action Input:`,
	String.raw`\bCalling ${NAME} with input:(?= ?\{)`,
];

/** Markup that only says that calls follow. */
const OPENERS = [
	String.raw`<[|｜]?(?:\w{1,20}:|DSML｜|start_)?(?:tool|function)[_▁-]?(?:calls?|use|code)(?:[_▁](?:section_)?(?:begin|start))?(?:[|｜]| \w{1,20}=[^<>]{0,300})?>`,
	String.raw`<\|(?:python_tag|python_start|start_action|action_start\|><\|plugin)\|>`,
	String.raw`\[TOOL_(?:CALLS?|REQUEST)\]|\bfunctools(?=\[\s{0,20}\{)`,
	'```(?:tool_code|tool_call)\\b',
];

const AT_ANSWER_START = String.raw`(?:^|</think>)\s{0,20}`;

/** Python without markup: Gemini's call, and Llama's list, which a Markdown link is not. */
const PYTHON_STARTS = [
	String.raw`print\(default_api\.`,
	String.raw`default_api\.(?<=${AT_ANSWER_START}default_api\.)`,
	String.raw`\[(?<=${AT_ANSWER_START}\[)[\w.]{1,256}\((?:\w{1,256} ?=|\)(?!\]\())`,
];

/** A pattern for where a call in a model's own markup starts. */
export const MARKUP_START = [...HEADS, ...OPENERS, ...PYTHON_STARTS].join('|');

const HEAD = new RegExp(HEADS.join('|'), 'iy');
const OPENER = new RegExp(OPENERS.join('|'), 'iy');
const PADDING = /\s*(?:```(?:json|python)?\s*)?/y;
const MAX_OPENERS = 4;

/** Reads the call whose markup starts at `start`. Undefined if it is cut off or of an unknown form. */
export function readMarkup(text: string, start: number): WrittenCall | undefined {
	let at = start;
	// The tag of a list of calls may stand around that of the first.
	for (let openers = 0; openers < MAX_OPENERS; openers++) {
		const head = matchAt(HEAD, text, at);
		if (head) return namedCall(text, head);
		const opener = matchAt(OPENER, text, at)?.[0];
		if (!opener) break;
		at = afterPadding(text, at + opener.length);
	}
	return pythonCalls(text, at) ?? jsonAt(text, at);
}

function namedCall(text: string, head: RegExpExecArray): WrittenCall | undefined {
	const name = head.slice(1).find(Boolean);
	const at = head.index + head[0].length;
	const args =
		jsonAt(text, afterPadding(text, at)) ??
		(/input:$/i.test(head[0]) ? lineAt(text, at) : taggedArguments(text, at));
	return args && { json: `{"name":"${name}","arguments":${args.json}}`, end: args.end };
}

function jsonAt(text: string, at: number): WrittenCall | undefined {
	const end = text[at] === '{' || text[at] === '[' ? endOfJson(text, at) : undefined;
	return end === undefined ? undefined : { json: text.slice(at, end), end };
}

/** ReAct gives a tool that takes one text the rest of the line. */
function lineAt(text: string, at: number): WrittenCall | undefined {
	const line = matchAt(/ *[^\s{[`].*/y, text, at)?.[0];
	if (line === undefined) return undefined;
	const input = line.trim().replace(/^"(.*)"$/, '$1');
	return { json: JSON.stringify({ input }), end: at + line.length };
}

function afterPadding(text: string, at: number): number {
	return at + matchAt(PADDING, text, at)![0].length;
}
