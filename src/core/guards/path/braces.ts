import { spend } from '../../../base/work';

const MOST_EXPANSIONS = 1024;
const MOST_CHARACTERS = 65_536;
const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([^\d])\.\.([^\d]))(?:\.\.-?\d+)?$/;

interface Group {
	start: number;
	end: number;
	alternatives: string[];
}

/** Expands `{a,b}` and `{a..c}` in a glob. Undefined when that would give too much to check. */
export function expandBraces(glob: string): string[] | undefined {
	const expanded: string[] = [];
	const pending = [glob];
	let characters = 0;
	for (let text = pending.pop(); text !== undefined; text = pending.pop()) {
		spend(1 + text.length / 8);
		const group = text.includes('{') ? findGroup(text) : undefined;
		if (!group) {
			expanded.push(text);
			continue;
		}
		const around = text.length - (group.end - group.start);
		characters += around * group.alternatives.length + group.end - group.start;
		const count = expanded.length + pending.length + group.alternatives.length;
		if (count > MOST_EXPANSIONS || characters > MOST_CHARACTERS) return undefined;
		for (const alternative of group.alternatives.reverse()) {
			pending.push(text.slice(0, group.start) + alternative + text.slice(group.end + 1));
		}
	}
	return expanded;
}

/** The leftmost group, and of nested ones the outermost. */
function findGroup(text: string): Group | undefined {
	const open: number[][] = [];
	let found: number[] | undefined;
	for (let at = 0; at < text.length; at++) {
		if (text[at] === '\\') at++;
		else if (text[at] === '{') open.push([at]);
		else if (text[at] === ',') open.at(-1)?.push(at);
		else if (text[at] === '}' && open.length > 0) {
			const marks = [...open.pop()!, at];
			const expands = marks.length > 2 || SEQUENCE.test(text.slice(marks[0] + 1, at));
			if (expands && (!found || marks[0] < found[0])) found = marks;
		}
	}
	if (!found) return undefined;
	const marks = found;
	const pieces = marks.slice(1).map((end, index) => text.slice(marks[index] + 1, end));
	const alternatives = pieces.length > 1 ? pieces : sequence(pieces[0]);
	return { start: marks[0], end: marks[marks.length - 1], alternatives };
}

/** Of a long run of numbers only the ends are given: the others name files of the same kind. */
function sequence(text: string): string[] {
	const [, from, to, fromLetter, toLetter] = SEQUENCE.exec(text)!;
	const ends = from ? [Number(from), Number(to)] : [fromLetter, toLetter].map(codeOf);
	const length = Math.abs(ends[1] - ends[0]) + 1;
	if (from && !(length <= 32)) return [from, to];
	const width = from && /^0\d/.test(from) ? from.length : 0;
	return Array.from({ length: Math.min(length, MOST_EXPANSIONS + 1) }, (_, step) => {
		const value = ends[0] + step * Math.sign(ends[1] - ends[0]);
		return from ? String(value).padStart(width, '0') : String.fromCharCode(value);
	});
}

function codeOf(character: string): number {
	return character.charCodeAt(0);
}
