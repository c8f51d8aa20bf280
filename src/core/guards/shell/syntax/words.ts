import type { Word as WordNode, WordPart } from 'unbash';
import { quote } from '../../../../base/text';
import { expandBraces } from '../../path/braces';
import { Unparsed, type Context } from '../facts/context';
import { PIPE } from '../facts/files';
import { FOLDER, lookUp } from '../facts/scope';
import {
	BELOW,
	BREAK,
	DOWNLOADED,
	GAP,
	NUMBER,
	UNKNOWN,
	alternatives,
	hasChoice,
	literal,
	opaque,
	knownText,
	unmarked,
	type Value,
	type Word,
} from '../facts/value';
import { readVariable } from '../facts/variables';
import { checkArithmetic } from './arithmetic';
import { refuseAmbiguous } from './dialects';
import { expandParameter } from './parameters';

/** The words that one word of the source becomes, after every expansion but that of file names. */
export function expandWord(node: WordNode, context: Context): Word[] {
	const { text } = node;
	const expansion = new Expansion(context, false);
	const value = expansion.word(node);
	const expanded = expandBraces(value);
	if (!expanded) throw new Unparsed(`${quote(text)} stands for too many words`);
	const values = expanded.flatMap((one) => withHome(one, context).split(BREAK));
	const { splits, globs, hasQuotes } = expansion;
	// An empty word is dropped unless it was quoted, and which of several was is not followed.
	const empty = !hasQuotes
		? []
		: values.length === 1
			? { text, value: '' }
			: { text, value: UNKNOWN, splits: true };
	const words = values.flatMap<Word>((one) =>
		one === '' ? empty : { text, value: one, splits: splits && GAP.test(one), globs },
	);
	context.spend(words.length);
	return words;
}

/** A word that is neither split nor taken for a glob, such as the value of an assignment. */
export function expandWhole(
	node: Pick<WordNode, 'text' | 'value' | 'parts'>,
	context: Context,
): Word {
	const value = new Expansion(context, true).word(node).replaceAll(BREAK, ' ');
	return {
		text: node.text,
		value: node.text[0] === '~' ? withHome(value.slice(1), context) : value,
	};
}

function withHome(value: Value, { scope }: Context): Value {
	const [tilde] = /^~[+-]?\d*(?=\/|$)/.exec(value) ?? [];
	if (!tilde) return value;
	const folder = { '~': lookUp(scope, 'HOME'), '~+': lookUp(scope, FOLDER) }[tilde] ?? UNKNOWN;
	return folder + value.slice(tilde.length);
}

class Expansion {
	splits = false;
	globs = false;
	hasQuotes = false;

	constructor(
		private readonly context: Context,
		private readonly isWhole: boolean,
	) {}

	word(node: Pick<WordNode, 'text' | 'value' | 'parts'>): Value {
		return node.parts ? this.parts(node.parts, this.isWhole) : this.plain(node, this.isWhole);
	}

	private parts(parts: readonly WordPart[], isQuoted: boolean): Value {
		let value = '';
		parts.forEach((part, index) => {
			refuseAmbiguous(part, parts[index + 1]);
			const piece = this.part(part, isQuoted);
			this.context.spend(0.25 + piece.length / 512);
			value += piece;
		});
		return value;
	}

	/** Unquoted text is already a glob: a backslash means the same in both. */
	private plain({ text, value }: { text: string; value: string }, isQuoted: boolean): Value {
		if (isQuoted) return literal(value);
		return unmarked(text).replace(/\\(.|$)/gs, (_, next: string) =>
			next === '\n' ? '' : literal(next || '\\'),
		);
	}

	private part(part: WordPart, isQuoted: boolean): Value {
		const { context } = this;
		switch (part.type) {
			case 'Literal':
				return this.plain(part, isQuoted);
			case 'SingleQuoted':
			case 'AnsiCQuoted':
				this.hasQuotes = true;
				return literal(part.value);
			case 'DoubleQuoted':
			case 'LocaleString':
				this.hasQuotes = true;
				// Unlike "$name", a quoted list becomes several words.
				this.splits ||= /\$@|\$\{@|\[@\]/.test(part.text);
				return this.parts(part.parts, true);
			case 'Glob':
				this.globs = true;
				if (!part.parts) return this.plain(part, isQuoted);
				return this.enclosed('[', part.parts, ']', isQuoted);
			case 'BraceExpansion':
				if (!part.parts) return this.plain({ text: part.text, value: part.text }, isQuoted);
				return this.enclosed('{', part.parts, '}', isQuoted);
			case 'ExtendedGlob':
				this.parts(part.parts ?? [], true);
				return part.operator === '!' && !isQuoted ? '*' : this.fields(UNKNOWN, isQuoted);
			case 'SimpleExpansion':
				return this.fields(this.variable(part.text.slice(1)), isQuoted);
			case 'ParameterExpansion':
				return this.fields(expandParameter(part, expandWhole, context), isQuoted);
			case 'ArithmeticExpansion':
				checkArithmetic(part.expression, expandWhole, context);
				return NUMBER;
			case 'CommandExpansion':
				return this.fields(outputOf(part, context), isQuoted);
			case 'ProcessSubstitution':
				return outputOf(part, context).includes(DOWNLOADED) ? downloadedPipe(context) : PIPE;
		}
	}

	private variable(name: string): Value {
		const value = readVariable(name.replace('*', '@'), this.context);
		this.globs ||= name === '@' && knownText(value.replaceAll(BREAK, '')) === undefined;
		return name === '*' ? value.replaceAll(BREAK, ' ') : value;
	}

	private enclosed(open: string, parts: readonly WordPart[], close: string, isQuoted: boolean) {
		const escape = isQuoted ? '\\' : '';
		return escape + open + this.parts(parts, isQuoted) + escape + close;
	}

	/** Outside quotes, the shell splits what an expansion gives, and takes it for a glob. */
	private fields(value: Value, isQuoted: boolean): Value {
		if (isQuoted) return value;
		const isUneven = hasChoice(value) && alternatives(value).some((one) => /^$|\s/.test(one));
		// In a glob that comes from an expansion, shells differ on what a backslash means.
		const isUnclear = isUneven || (value.includes('\\\\') && /[*?[]/.test(value));
		const known = isUnclear || this.context.scope.has('IFS') ? opaque([value]) : value;
		this.splits ||= GAP.test(known);
		this.globs ||= known.includes(BELOW) || /[*?[]/.test(known.replaceAll(NUMBER, ''));
		return known
			.replace(/\\(.)/gs, (escape, next: string) => ('*?[]'.includes(next) ? next : escape))
			.replace(/[ \t\n]+/g, BREAK);
	}
}

/** Reads the commands of a substitution, and gives what they print, without the last line breaks. */
export function outputOf(
	part: Extract<WordPart, { type: 'CommandExpansion' | 'ProcessSubstitution' }>,
	context: Context,
): Value {
	const { script } = part;
	if (!script) throw new Unparsed('it is nested too deeply');
	// Bash 5.3 runs `${ …; }` in the current shell.
	if (part.text.startsWith('${')) context.unknown('environment', part.text);
	const { output } = context.apart(() => context.visit(script, UNKNOWN));
	let end = output.length;
	while (output[end - 1] === '\n') end--;
	return output.slice(0, end);
}

function downloadedPipe({ downloads }: Context): Value {
	downloads.add(PIPE);
	return PIPE;
}
