import syntax from '../../data/sqlparser.json';
import { endsStatement } from './mysql-modes';
import type { OtherDialect, Token } from './tokens';

const SIMPLE_WORD = /^[a-z_]\w*$/i;
/** Keywords of other databases, which the parser would act on in any dialect. */
const FOREIGN_KEYWORDS = Object.fromEntries(
	Object.entries(syntax.foreignKeywords).map(([dialect, words]) => [dialect, new Set(words)]),
);

/**
 * A query as the parser gets it: no comments, one space between tokens, and a number in place
 * of each string and quoted name. Nothing in it can be split differently from how we split it,
 * and a pattern that finds a keyword in it has found a real one.
 */
export class Outline {
	readonly statements: string[] = [];
	private readonly texts: string[] = [];
	private readonly numbers = new Map<string, number>();

	constructor(
		tokens: Token[],
		private readonly dialect: OtherDialect,
	) {
		let parts: string[] = [];
		tokens.forEach((token, index) => {
			if (!endsStatement(token))
				parts.push(this.write(token, tokens[index - 1], tokens[index + 1]));
			if (parts.length === 0 || (index < tokens.length - 1 && !endsStatement(token))) return;
			this.statements.push(parts.join(' '));
			parts = [];
		});
	}

	/** The text that a number stands for. */
	textOf(number: string): string {
		return this.texts[Number(number)];
	}

	/** Puts the names back into a part of the outline, for a message. Strings stay out. */
	restore(part: string): string {
		return part.replace(/`(\d+)`|(['"])\d+\2/g, (_, name?: string) =>
			name ? this.textOf(name) : "'…'",
		);
	}

	private write({ type, text }: Token, before?: Token, after?: Token): string {
		const isSymbol = (token: Token | undefined, symbol: string) =>
			token?.type === 'symbol' && token.text === symbol;
		const isDotted = isSymbol(before, '.') || isSymbol(after, '.');
		switch (type) {
			case 'word': {
				const cannotBeKeyword =
					(this.dialect === 'mysql' && isSymbol(before, '.')) ||
					FOREIGN_KEYWORDS[this.dialect].has(text.toLowerCase());
				return SIMPLE_WORD.test(text) && !cannotBeKeyword ? text : this.quoted('`', text);
			}
			case 'name':
				return this.quoted('`', text);
			case 'string':
				// SQLite takes a string for a name wherever only a name can stand.
				return this.quoted(this.dialect === 'sqlite' && isDotted ? '`' : "'", text);
			case 'double-quoted':
				return this.quoted(isDotted ? '`' : '"', text);
			case 'parameter':
				return `@p${this.numberOf(text === '?' ? `?${this.texts.length}` : text)}`;
			case 'number':
				return /^0[xb]/i.test(text) ? '0x0' : text;
			default:
				return text;
		}
	}

	private quoted(quote: string, text: string): string {
		return quote + this.numberOf(text) + quote;
	}

	private numberOf(text: string): number {
		if (!this.numbers.has(text)) this.numbers.set(text, this.texts.push(text) - 1);
		return this.numbers.get(text) ?? 0;
	}
}
