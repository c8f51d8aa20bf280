/** Where the bracket at `start` closes. The parser judges what lies between. */
export function endOfJson(text: string, start: number): number | undefined {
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

/** Matches a sticky pattern at a place in a text, or a global one from there on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
	pattern.lastIndex = at;
	return pattern.exec(text);
}

/** One call or a list of them, respelled as JSON, and where it ends in the text. */
export interface WrittenCall {
	json: string;
	end: number;
}
