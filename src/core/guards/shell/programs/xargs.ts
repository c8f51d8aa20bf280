import { together, type Result } from '../facts/context';
import { GAP, isFileList, opaque, wordOf, type Value, type Word } from '../facts/value';
import { hasOption, optionValue, type Invocation } from './invocation';

const REPLACES = ['-I', '-i', '-J', '--replace'];
const COUNTS = ['-n', '-L', '-l', '-s', '--max-args', '--max-lines', '--max-chars'];
const CUTS = ['-d', '--delimiter', '-E', '-e', '--eof'];

/** Replaces a placeholder, such as the `{}` of find, in each word. */
export function fillIn(words: Word[], placeholder: Value, value: Value): Word[] {
	const escapeBraces = (glob: Value) =>
		glob.replace(/\\.|[{}]/gs, (found) => (found.length > 1 ? found : `\\${found}`));
	return words.map((word) => {
		const pieces = escapeBraces(word.value).split(escapeBraces(placeholder));
		// Filling in so many would only be a way to use up memory.
		return { ...word, value: pieces.join(pieces.length > 32 ? opaque([value]) : value) };
	});
}

/** Follows the command that xargs builds from its operands and its input. */
export function xargs(words: Word[], invocation: Invocation): Result {
	const { context, options, text } = invocation;
	const base = words.length > 0 ? words : [wordOf('echo')];
	const counts = options.filter(({ name }) => COUNTS.includes(name));
	const isOneByOne = counts.every(({ name, value }) => name === '-n' && value?.value === '1');
	const replaces = hasOption(invocation, ...REPLACES);
	const items = itemsOf(invocation, replaces, isOneByOne);
	const run = (all: Word[]) => context.apart(() => context.run(all, undefined)).output;

	if (replaces) {
		const placeholder = optionValue(invocation, ...REPLACES)?.value || '{}';
		// Versions differ on whether the program's own name is replaced, and on a count with -I.
		const [name] = fillIn(base.slice(0, 1), placeholder, '');
		if (GAP.test(placeholder) || name.value.length < base[0].value.length)
			context.unknown('program', text);
		if (!isOneByOne) context.unknown('option', text);
		return together(items.map((item) => run(fillIn(base, placeholder, item))));
	}
	const added = items.map((value) => ({
		text: 'the input of xargs',
		value,
		splits: GAP.test(value),
		globs: /(?<!\\)[*?[]/.test(value) || isFileList(value),
	}));
	const batches = counts.length > 0 && isOneByOne ? added.map((word) => [word]) : [added];
	return together(batches.map((batch) => run([...base, ...batch])));
}

function itemsOf(invocation: Invocation, takesLines: boolean, isOneByOne: boolean): Value[] {
	const { input } = invocation;
	const unknown = [opaque([input])];
	if (input === undefined || hasOption(invocation, '-a', '--arg-file')) return unknown;
	const cut = optionValue(invocation, ...CUTS)?.value;
	const isVerbatim = hasOption(invocation, '-0', '--null') || cut === '\\\\n';
	if (cut !== undefined && !isVerbatim) return unknown;
	const isPlain = !/['"]|\\\\/.test(input);
	if (isFileList(input)) {
		return isVerbatim || (isPlain && (takesLines || !/\s/.test(input))) ? [input] : unknown;
	}
	if (isVerbatim || !isPlain || !isOneByOne) return unknown;
	const items = input.split(takesLines ? '\n' : /\s+/).map((item) => item.trimStart());
	return items.some(Boolean) ? items.filter(Boolean) : unknown;
}
