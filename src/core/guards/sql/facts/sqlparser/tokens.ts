import { quote } from '../../../../../base/text';
import syntax from '../../data/sqlparser.json';
import type { Dialect } from '../../dialect';
import type { Unreadable } from '../types';

export type OtherDialect = Exclude<Dialect, 'postgres'>;

export interface Token {
	/** `name` is quoted. `double-quoted` is MySQL's, a string or a name by the server's mode. */
	type: 'word' | 'name' | 'string' | 'double-quoted' | 'number' | 'parameter' | 'symbol';
	/** Without its quotes. */
	text: string;
}

export interface TokenScan {
	/** Up to the fault, if there is one. */
	tokens: Token[];
	fault?: Unreadable;
	/** What was left to scan at the fault. */
	rest: string;
}

interface Lexicon {
	lineComment: RegExp;
	quotes: Record<string, Token['type'] | undefined>;
	/** What may stand right before a string's quote, as in `N'text'`. */
	stringPrefix: RegExp;
	parameter: RegExp;
	word: RegExp;
}

const MSSQL_VERBS = [...syntax.mssqlCommands, ...syntax.mssqlStatementWords]
	.filter((word) => word !== 'end')
	.join('|');

const LEXICONS: Record<OtherDialect, Lexicon> = {
	mysql: {
		// `1--1` is a subtraction: the comment needs a space or a control character.
		lineComment: /(?:#|--(?![!-~\x80-\uffff]))[^\n]*/y,
		quotes: { "'": 'string', '"': 'double-quoted', '`': 'name' },
		stringPrefix: /[nxb](?=')/iy,
		parameter: /\?|\$\d+(?![\p{L}\p{M}\p{N}_$])|:[a-z_]\w*|@@?[\w$.]+/iuy,
		word: /(?!\d+(?:e[+-]?\d|[^\p{L}\d_$]|$)|0[xb])[\p{L}\d_$][\p{L}\p{M}\p{N}_$]*/iuy,
	},
	sqlite: {
		lineComment: /--[^\n]*/y,
		quotes: { "'": 'string', '"': 'name', '`': 'name', '[': 'name' },
		stringPrefix: /x(?=')/iy,
		// With a bracket after it, as in `$a(…)`, a parameter would swallow quotes.
		parameter: /\?\d*|[:@$][\w$]+(?![\w$(:\x80-\uffff])/y,
		word: /[\p{L}_][\p{L}\p{M}\p{N}_$]*/uy,
	},
	mssql: {
		lineComment: /--[^\n\r\v\f\x85\u2028\u2029]*/y,
		quotes: { "'": 'string', '"': 'name', '[': 'name' },
		stringPrefix: /N(?=')/iy,
		// `label:COMMIT` is a label and a statement, not a `:name`.
		parameter: new RegExp(
			String.raw`\?|\$\d+(?![\p{L}\p{N}_.])|:(?!(?:${MSSQL_VERBS})\b)[a-z_]\w*|@[\w@#$]+(?![\w@#$\x80-\uffff])`,
			'iuy',
		),
		word: /(?:[\p{L}_#]|\$(?=action\b))[\p{L}\p{M}\p{N}_$#@]*/iuy,
	},
};

const SPACE = /[ \t\n\r\f]+/y;
const NUMBER = /0x[\da-f]+|0b[01]+|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/iy;
const SYMBOL = /<=>|->>?|<<|>>|[<>!=:]=|<>|\|\||&&|::|[-+*/%=<>!~^&|(),.;]/y;
const WORD_PART = /[\p{L}\p{M}\p{N}_$#@]/uy;
const COMMENT_MARK = /\/\*|\*\//g;
/** MySQL runs what is inside these, and reads quotes inside an optimizer hint. */
const ACTIVE_COMMENT = /^\/\*(?:M?!|\+[^]*?(?:['"`]|set_var))/i;

/**
 * Splits text as the database does, since the parser has its own idea of comments and quotes.
 * `escaping` holds the quotes inside which a backslash escapes the next character.
 */
export function scan(text: string, dialect: OtherDialect, escaping = ''): TokenScan {
	const lexicon = LEXICONS[dialect];
	const tokens: Token[] = [];
	let at = 0;

	function stop(problem: Unreadable['problem'], detail: string): TokenScan {
		return { tokens, fault: { problem, detail }, rest: text.slice(at) };
	}

	function take(pattern: RegExp, type?: Token['type']): boolean {
		pattern.lastIndex = at;
		if (!pattern.test(text)) return false;
		if (type) tokens.push({ type, text: text.slice(at, pattern.lastIndex) });
		at = pattern.lastIndex;
		return true;
	}

	while (at < text.length) {
		if (take(SPACE)) continue;
		if (take(lexicon.lineComment)) {
			const endsPlainly = at === text.length || text[at] === '\n' || text.startsWith('\r\n', at);
			if (!endsPlainly) return stop('ambiguous', 'a comment ends in an unusual line break');
		} else if (text.startsWith('/*', at)) {
			const end = endOfComment(text, at, dialect === 'mssql');
			if (end < 0) return stop('unreadable', 'a comment is not closed');
			if (dialect === 'mysql' && ACTIVE_COMMENT.test(text.slice(at, end))) {
				return stop('ambiguous', 'MySQL acts on what is inside a /*! … */ or /*+ … */ comment');
			}
			at = end;
		} else if (take(lexicon.stringPrefix) || lexicon.quotes[text[at]]) {
			const closer = text[at] === '[' ? ']' : text[at];
			const doubles = closer !== ']' || dialect === 'mssql';
			const end = endOfQuote(text, at, closer, doubles, escaping.includes(closer));
			if (end < 0) return stop('unreadable', 'a quote is not closed');
			const inside = text.slice(at + 1, end).replaceAll(closer + closer, closer);
			tokens.push({ type: lexicon.quotes[text[at]] ?? 'string', text: inside });
			at = end + 1;
		} else if (take(lexicon.parameter, 'parameter') || take(lexicon.word, 'word')) {
			continue;
		} else if (take(NUMBER, 'number')) {
			// SQL Server and MySQL start a new word here, each by its own rules.
			if (take(WORD_PART)) return stop('ambiguous', 'a number runs into a word');
		} else if (!take(SYMBOL, 'symbol')) {
			return stop('unreadable', `${quote(text.slice(at, at + 1))} cannot stand outside quotes`);
		}
	}
	return { tokens, rest: '' };
}

function endOfComment(text: string, start: number, nests: boolean): number {
	if (!nests) {
		const closer = text.indexOf('*/', start + 2);
		return closer < 0 ? -1 : closer + 2;
	}
	let depth = 0;
	COMMENT_MARK.lastIndex = start;
	for (let mark = COMMENT_MARK.exec(text); mark; mark = COMMENT_MARK.exec(text)) {
		depth += mark[0] === '/*' ? 1 : -1;
		if (depth === 0) return COMMENT_MARK.lastIndex;
	}
	return -1;
}

function endOfQuote(
	text: string,
	start: number,
	closer: string,
	doubles: boolean,
	escapes: boolean,
) {
	for (let at = start + 1; at < text.length; at++) {
		if (escapes && text[at] === '\\') at++;
		else if (text[at] !== closer) continue;
		else if (doubles && text[at + 1] === closer) at++;
		else return at;
	}
	return -1;
}
