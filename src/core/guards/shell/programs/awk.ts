import { Cursor, bothWays, type Effects } from './effects';

const PATTERN = '/…/';
const STARTS_OPERAND = /^(?:print|printf|return|in|else|do|case|exit)$/;
const HAS_CONDITION = /^(?:if|while|for)$/;
/** After these, versions differ on whether a slash divides or starts a pattern. */
const AMBIGUOUS = /^(?:\+\+|--|length|getline)$/;
const ENDS_STATEMENT = /^[;}\n]?$/;

/** What an awk program does, or undefined if it cannot be read. */
export function awkEffects(program: string): Effects | undefined {
	return bothWays((effects, knowsBrackets) => {
		const tokens = tokenize(program, knowsBrackets);
		if (tokens) collect(tokens, effects);
		return tokens !== undefined;
	});
}

function tokenize(program: string, knowsBrackets: boolean): string[] | undefined {
	const cursor = new Cursor(program);
	const tokens: string[] = [];
	const conditions: boolean[] = [];
	let expectsOperand = true;
	while (!cursor.isDone) {
		if (cursor.take(/[ \t\r]+|\\\r?\n|#[^\n]*/y)) continue;
		const [start, last = ''] = [cursor.at, tokens.at(-1)];
		let token =
			cursor.take(/[A-Za-z_]\w*|[\d.]+(?:[eE][-+]?\d+)?|\|\||&&|>>|[<>]=|\+\+|--|./sy) ?? '';
		// A line may go on after these.
		if (token === '\n' && /^(?:[-,?:+*/%^!~<>=(|]|&&|\|\||[<>]=|>>)$/.test(last)) continue;
		// Versions differ on where a hexadecimal number ends and a name begins.
		if (token === '0' && cursor.take(/[xX]/y)) token = '@';
		if (token === '"') {
			if (!cursor.skipPast('"', false)) return undefined;
			token = program.slice(start, cursor.at);
		} else if (token === '/' && AMBIGUOUS.test(last)) token = '@';
		else if (token === '/' && expectsOperand) {
			if (!cursor.skipPast('/', knowsBrackets)) return undefined;
			token = PATTERN;
		} else if (token === '(') conditions.push(HAS_CONDITION.test(last));
		expectsOperand =
			token === ')'
				? conditions.pop() === true
				: STARTS_OPERAND.test(token) || !(token === PATTERN || /^[\w."\]]/.test(token));
		tokens.push(token);
	}
	return conditions.length === 0 ? tokens : undefined;
}

function collect(tokens: string[], effects: Effects): void {
	/** Takes a lone string for a name. Anything else is worked out while the program runs. */
	const take = (list: string[], at: number, end: RegExp) => {
		const isPlain = /^"[^\\]*"$/.test(tokens[at] ?? '') && end.test(tokens[at + 1] ?? '');
		if (isPlain && !tokens[at].startsWith('"/inet')) list.push(tokens[at].slice(1, -1));
		else effects.opaque = true;
	};
	let depth = 0;
	let printDepth: number | undefined;
	let getsLine = false;
	tokens.forEach((token, at) => {
		if (token === '(' || token === '[') depth++;
		else if (token === ')' || token === ']') depth--;
		else if (ENDS_STATEMENT.test(token)) [printDepth, getsLine] = [undefined, false];
		else if (token === 'print' || token === 'printf') printDepth = depth;
		else if (token === 'getline') getsLine = true;
		else if (token === 'system') take(effects.commands, at + 2, /^\)$/);
		else if (token === '|') take(effects.commands, at + 1, ENDS_STATEMENT);
		else if (token === '<' && getsLine) take(effects.reads, at + 1, /^[;})\n]?$/);
		else if (/^>>?$/.test(token) && depth === printDepth)
			take(effects.writes, at + 1, ENDS_STATEMENT);
		// `@` loads or calls by name, ARGV chooses the files to read, and ENVIRON holds keys.
		else if (/^(?:@|ARGV|SYMTAB|ENVIRON)$/.test(token)) effects.opaque = true;
	});
}
