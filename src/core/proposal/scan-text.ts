/** JSON that stands in a text: fenced, bare or among prose. It may be broken. */
export interface Candidate {
	json: string;
	cutOff: boolean;
}

export interface ScannedText {
	candidates: Candidate[];
	/** The text without the model's think blocks. */
	visible: string;
	/** The text ends inside a think block, so the answer never came. */
	unfinishedThought: boolean;
}

const LANDMARK = /<(\/?)(think|thinking|reasoning)>|(?:\[\s*)?\{\s*(?:["']|\w{1,40}:)/gi;

/** Finds the JSON in a model's text in one pass. A tag inside JSON is part of that JSON. */
export function scanText(text: string): ScannedText {
	const landmark = new RegExp(LANDMARK);
	let candidates: Candidate[] = [];
	let [visible, visibleFrom] = ['', 0];

	for (let match = landmark.exec(text); match; match = landmark.exec(text)) {
		const [, closes, tag] = match;
		if (tag === undefined) {
			const end = endOfJson(text, match.index);
			candidates.push({ json: text.slice(match.index, end), cutOff: end === undefined });
			landmark.lastIndex = end ?? text.length;
		} else if (closes) {
			// Some models start thinking without the opening tag.
			[candidates, visible, visibleFrom] = [[], '', landmark.lastIndex];
		} else {
			const closing = new RegExp(`</${tag}>`, 'gi');
			closing.lastIndex = landmark.lastIndex;
			if (!closing.test(text)) return { candidates: [], visible, unfinishedThought: true };
			visible += text.slice(visibleFrom, match.index);
			visibleFrom = landmark.lastIndex = closing.lastIndex;
		}
	}
	return { candidates, visible: visible + text.slice(visibleFrom), unfinishedThought: false };
}

/** Where the bracket at `start` closes. The parser judges what lies between. */
function endOfJson(text: string, start: number): number | undefined {
	let [depth, inString] = [0, false];
	for (let at = start; at < text.length; at++) {
		const character = text[at];
		if (inString) {
			if (character === '\\') at++;
			else if (character === '"') inString = false;
		} else if (character === '"') inString = true;
		else if (character === '{' || character === '[') depth++;
		else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
	}
	return undefined;
}
