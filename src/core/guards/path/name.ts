import { spend } from '../../../base/work';

/** One character out of a set, as `?` or `[a-z]` asks for. */
interface CharacterSet {
	members: string;
	negated: boolean;
}
const STAR = Symbol('*');
type Token = string | CharacterSet | typeof STAR;

export interface Wildcard {
	text: string;
	tokens: Token[];
}
/** One step of a path: the name of a file or folder, or a wildcard that stands for several. */
export type Name = string | Wildcard;

const ANY_CHARACTER: CharacterSet = { members: '', negated: true };
/** No file system has longer names, so a longer wildcard is only there to waste time. */
const LONGEST_NAME = 255;

/** Writes text so that, read as a glob, it stands for itself. */
export function escapeGlob(text: string): string {
	return text.replace(/[\\*?[\]{},~]/g, '\\$&');
}

export function unescapeGlob(glob: string): string {
	return glob.includes('\\') ? glob.replace(/\\(.)/gs, '$1') : glob;
}

/** Reads one step of a glob, in which a backslash takes the meaning from the next character. */
export function parseName(glob: string): Name {
	if (!/[*?[]/.test(glob)) return unescapeGlob(glob);
	const tokens: Token[] = [];
	const lastBracket = glob.lastIndexOf(']');
	for (let at = 0; at < glob.length; at++) {
		const character = glob[at];
		if (character === '\\') tokens.push(glob[++at] ?? character);
		else if (character === '?') tokens.push(ANY_CHARACTER);
		else if (character === '*') {
			if (tokens.at(-1) !== STAR) tokens.push(STAR);
		} else if (character === '[' && lastBracket > at + 1) {
			const end = endOfSet(glob, at, lastBracket);
			tokens.push(parseSet(glob.slice(at + 1, end)));
			at = end;
		} else tokens.push(character);
	}
	if (tokens.every((token) => typeof token === 'string')) return tokens.join('');
	return { text: glob, tokens: tokens.length > LONGEST_NAME ? [tokens[0], STAR] : tokens };
}

function endOfSet(glob: string, start: number, lastBracket: number): number {
	let at = start + ('!^'.includes(glob[start + 1]) ? 2 : 1);
	for (const first = at; at < lastBracket; at++) {
		if (glob[at] === '\\') at++;
		else if (glob[at] === ']' && at > first) return at;
		else if (glob[at] === '[' && ':=.'.includes(glob[at + 1])) at = glob.indexOf(']', at);
	}
	return lastBracket;
}

function parseSet(body: string): CharacterSet {
	// Names are compared without case, where a negated set excludes nothing for certain.
	if (body.includes('[') || '!^'.includes(body[0])) return ANY_CHARACTER;
	return { members: unescapeGlob(body), negated: false };
}

function inSet({ members, negated }: CharacterSet, character: string): boolean {
	if (negated) return !members.includes(character);
	const spellings = [character, character.toUpperCase()];
	for (let at = members.indexOf('-', 1); at > 0; at = members.indexOf('-', at + 1)) {
		if (spellings.some((one) => members[at - 1] <= one && one <= members[at + 1])) return true;
	}
	return members.includes(character);
}

function tokensMeet(one: string | CharacterSet, other: string | CharacterSet): boolean {
	if (typeof one === 'string') return typeof other === 'string' ? one === other : inSet(other, one);
	return typeof other !== 'string' || inSet(one, other);
}

export function nameText(name: Name): string {
	return typeof name === 'string' ? name : name.text;
}

/** `**`, which stands for any number of folders. */
export function isGlobstar(name: Name): boolean {
	return typeof name !== 'string' && name.text === '**';
}

/** Whether a name starts with a dot, or a wildcard asks for one. No other wildcard finds it. */
export function isHidden(name: Name): boolean {
	const first = typeof name === 'string' ? name[0] : name.tokens[0];
	return typeof first === 'object' ? !first.negated && inSet(first, '.') : first === '.';
}

/** Whether some file could go by both names. */
export function overlap(one: Name, other: Name): boolean {
	if (typeof one === 'string' && typeof other === 'string') return one === other;
	const [left, right] = [one, other].map(
		(name): ArrayLike<Token> => (typeof name === 'string' ? name : name.tokens),
	);
	// reached[j]: what has been read of `left` can spell the same text as j tokens of `right`.
	let reached = new Uint8Array(right.length + 2);
	reached[0] = 1;
	for (let i = 0; ; i++) {
		spend(0.1 + right.length * 0.01);
		const next = new Uint8Array(right.length + 2);
		for (let j = 0; j <= right.length; j++) {
			if (!reached[j]) continue;
			const [a, b]: Array<Token | undefined> = [left[i], right[j]];
			if (a === STAR || b === STAR) reached[j + 1] = next[j] = 1;
			else if (a !== undefined && b !== undefined && tokensMeet(a, b)) next[j + 1] = 1;
		}
		if (i === left.length) return reached[right.length] === 1;
		if (!next.includes(1)) return false;
		reached = next;
	}
}
