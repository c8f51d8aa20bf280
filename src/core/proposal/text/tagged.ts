import { parseJson } from '../../../base/json/parse';
import { matchAt, type WrittenCall } from './positions';

/** One argument, as Qwen, as Claude, MiniMax and DeepSeek, and as GLM write it. */
const ARGUMENT_STARTS = [
	/\s*<parameter=([^<>\s]{1,256})>/y,
	/\s*<(?:\w{1,20}:|｜DSML｜)?parameter name="([^"<>]{1,256})"( string="true")?[^<>]{0,40}>/y,
	/\s*<arg_key>([^<>]{1,256})<\/arg_key>\s*<arg_value>/y,
];
/** The next argument's start too, so that a value left open does not swallow it. */
const ARGUMENT_EDGE = /<(\/?)(?:\w{1,20}:|｜DSML｜)?(?:parameter|arg_value)(?:>|=| name=)/g;
const CALL_END = /\s*<\/(?:\w{1,20}:|｜DSML｜)?(?:function|invoke|tool_call)>/y;

/** Reads arguments that stand in tags, up to the tag that closes their call. */
export function taggedArguments(text: string, start: number): WrittenCall | undefined {
	const members: string[] = [];
	for (let at = start; ; ) {
		const closing = matchAt(CALL_END, text, at);
		if (closing) return { json: `{${members.join()}}`, end: at + closing[0].length };
		const opening = ARGUMENT_STARTS.map((pattern) => matchAt(pattern, text, at)).find(Boolean);
		const edge = opening && matchAt(ARGUMENT_EDGE, text, at + opening[0].length);
		if (!opening || !edge?.[1]) return undefined;
		const value = text.slice(at + opening[0].length, edge.index).replace(/^\r?\n|\r?\n$/g, '');
		members.push(
			`${JSON.stringify(opening[1])}:${opening[2] ? JSON.stringify(value) : asJson(value)}`,
		);
		at = edge.index + edge[0].length;
	}
}

/** These forms have no quotes, so a value is text unless it spells some other JSON. */
function asJson(value: string): string {
	const parsed = parseJson(value);
	// A repeated key is kept, for the parser to refuse.
	const isJson =
		'value' in parsed ? typeof parsed.value !== 'string' : parsed.problem === 'duplicate-key';
	return isJson ? value : JSON.stringify(value);
}
