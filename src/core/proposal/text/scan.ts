import { MARKUP_START, readMarkup } from './markup';
import { endOfJson, matchAt } from './positions';

/** JSON that stands in a text: fenced, bare or among prose. It may be broken. */
export interface JsonCandidate {
	json: string;
	cutOff: boolean;
	/** The model's own markup says that it is a call, and `json` respells that. */
	markup?: true;
}

export interface ScannedText {
	candidates: JsonCandidate[];
	/** The text without the model's think blocks. */
	visible: string;
	/** The text ends inside a think block, so the answer never came. */
	unfinishedThought: boolean;
}

/** No model asks for this many at once. Reading on would only hold up the process. */
const MAX_MARKUP_CALLS = 1000;

const THOUGHT_TAGS = 'think|thinking|reasoning';
const LAST_THOUGHT_END = new RegExp(`[^]*(?=</(?:${THOUGHT_TAGS})>)`, 'iy');
const LANDMARK = [
	`<(?<closes>/?)(?<thought>${THOUGHT_TAGS})>`,
	'<(?<result>tool_(?:response|result|output)|function_results?)>',
	String.raw`(?<json>(?:\[\s*)?\{\s*(?:["']|\w{1,40}:))`,
	MARKUP_START,
].join('|');
const NEXT_LANDMARK = new RegExp(LANDMARK, 'gi');

/**
 * Finds the JSON and the calls in a model's text in one pass. A tag inside either is part of it.
 * It stops once it has more than `most` candidates.
 */
export function scanText(text: string, most = Infinity): ScannedText {
	let candidates: JsonCandidate[] = [];
	let [visible, visibleFrom, at, markupCalls] = ['', 0, 0, 0];

	for (let match; candidates.length <= most && (match = matchAt(NEXT_LANDMARK, text, at)); ) {
		const { closes, thought, result, json } = match.groups as Partial<Record<string, string>>;
		at = match.index + match[0].length;
		if (json) {
			const end = endOfJson(text, match.index);
			candidates.push({ json: text.slice(match.index, end), cutOff: end === undefined });
			at = end ?? text.length;
		} else if (result) {
			// What a tool returned proposes nothing.
			at = endOfTag(text, result, at) ?? text.length;
		} else if (!thought) {
			if (isInlineCode(text, match.index)) continue;
			const call = ++markupCalls > MAX_MARKUP_CALLS ? undefined : readMarkup(text, match.index);
			candidates.push({ json: call?.json ?? '', cutOff: !call, markup: true });
			// After unreadable markup, all that matters is whether it was only a thought.
			at = call?.end ?? at + (matchAt(LAST_THOUGHT_END, text, at)?.[0].length ?? text.length);
		} else if (closes) {
			// Some models start thinking without the opening tag.
			[candidates, visible, visibleFrom] = [[], '', at];
		} else {
			const end = endOfTag(text, thought, at);
			if (end === undefined) return { candidates: [], visible, unfinishedThought: true };
			visible += text.slice(visibleFrom, match.index);
			visibleFrom = at = end;
		}
	}
	return { candidates, visible: visible + text.slice(visibleFrom), unfinishedThought: false };
}

/** A tag in inline code is only mentioned, and calls nothing. */
function isInlineCode(text: string, at: number): boolean {
	return text[at - 1] === '`' && text[at - 2] !== '`';
}

function endOfTag(text: string, tag: string, from: number): number | undefined {
	const closing = matchAt(new RegExp(`</${tag}>`, 'gi'), text, from);
	return closing ? closing.index + closing[0].length : undefined;
}
