import { SILENT, type Context, type Result, type Stream } from '../facts/context';
import { access, inFolder } from '../facts/files';
import { FOLDER, either, lookUp } from '../facts/scope';
import {
	UNKNOWN,
	display,
	isFileList,
	opaque,
	wordOf,
	type Value,
	type Word,
} from '../facts/value';
import { NAME, assignTo, evaluated, setArguments } from '../facts/variables';
import { isDoubtful, parseArguments } from './options';
import { joined, runFile } from './scripts';
import { byName, type Spec } from './specs';

type Builtin = (args: Word[], input: Stream, context: Context) => Result;

const READ: Spec = { options: { variable: '-a', text: '-d -i -n -N -p -t -u' } };

/** For a builtin that prints nothing of use. */
const silent =
	(follow: (args: Word[], context: Context, input: Stream) => void): Builtin =>
	(args, input, context) => {
		follow(args, context, input);
		return SILENT;
	};

function operandsOf(args: Word[]): Word[] {
	return args[0]?.value === '--' ? args.slice(1) : args;
}

/** When `cd` fails, the next command runs in the old folder. */
function changeFolder(target: Word, context: Context): Result {
	access(target, 'name', false, context);
	const isKnown = !/^[-+]\d*$/.test(target.value) && !context.scope.has('CDPATH');
	const onSuccess = inFolder(isKnown ? target.value : UNKNOWN, context.scope);
	context.scope = either(context.scope, onSuccess);
	return { output: UNKNOWN, onSuccess };
}

function echo(args: Word[]): Value {
	const { value } = joined(args[0]?.value === '-n' ? args.slice(1) : args);
	// Shells differ on what echo does with options and backslashes.
	return /^-[neE]+(?: |$)|\\\\/.test(value) ? opaque([value]) : value;
}

function read(args: Word[], context: Context, input: Stream): void {
	const { options, operands } = parseArguments(args, READ);
	const isWholeName =
		operands.length === 1 &&
		options.every(({ name, value }) => name === '-d' && value?.value === '');
	const value = isWholeName && input && isFileList(input) ? input : opaque([input]);
	const arrays = options.flatMap((option) => (option.name === '-a' && option.value) || []);
	for (const target of [...operands, ...arrays]) assignTo(target, value, context);
}

/** `test -v` evaluates a subscript, and an unknown word may be that `-v`. */
function test(args: Word[], context: Context): void {
	args.forEach((word, index) => {
		const before = args[index - 1];
		const mayBeName = before && (before.value === '-v' || isDoubtful(before));
		const isInert = NAME.test(word.value) || /^(?:[-=!\]]|\\\])[\w=]*$/.test(word.value);
		if (word.splits || (mayBeName && !isInert)) evaluated(word, context);
	});
}

function alias(args: Word[], context: Context): void {
	for (const word of args) {
		const [name] = word.value.split('=', 1);
		if (name === word.value) continue;
		const value = word.value.slice(name.length + 1);
		context.unknown('environment', word.text);
		context.apart(() => context.script({ ...word, value }, undefined));
		context.definitions.set(display(name), (words, input) => {
			context.definitions.delete(display(name));
			context.suspect(() => context.script(joined([{ ...word, value }, ...words]), input));
		});
	}
}

function trap(args: Word[], context: Context): void {
	const [action, signal] = operandsOf(args);
	if (!signal || /^(?:-[lp]?)?$/.test(action.value)) return;
	// It runs later, when the folder and the variables may be others.
	context.unknown('environment', `trap ${action.text}`);
	context.apart(() => context.script(action, undefined));
}

/** The builtins that change or show the state of the shell. The data files describe the others. */
export const BUILTINS = byName<Builtin>({
	'cd pushd': (args, _, context) => {
		const [target, other] = parseArguments(args, {}).operands;
		const home = { text: '~', value: lookUp(context.scope, 'HOME') };
		return changeFolder(other ? wordOf('-') : (target ?? home), context);
	},
	popd: (_, __, context) => changeFolder(wordOf('-'), context),
	pwd: (_, __, context) => ({ output: lookUp(context.scope, FOLDER) }),
	echo: (args) => ({ output: echo(args) }),
	eval: (args, input, context) => context.script(joined(operandsOf(args)), input),
	'source .': (args, input, context) => {
		const words = operandsOf(args);
		return words.length > 0 ? runFile(words, input, context) : SILENT;
	},
	'break continue': silent((_, context) => context.jumps.push(context.scope)),
	shift: silent((_, context) => setArguments(undefined, context)),
	set: silent((args, context) => {
		const isSwitch = ({ value }: Word, index: number) =>
			/^[-+][a-zA-Z]+$/.test(value) || /^[-+][a-z]*o$/.test(args[index - 1]?.value ?? '');
		if (!args.every(isSwitch)) setArguments(undefined, context);
		// With `-k`, an argument such as `PATH=x` is an assignment.
		const keyword = args.find(
			(word) => /^-[a-zA-Z]*k|^keyword$/.test(word.value) || isDoubtful(word),
		);
		if (keyword) context.unknown('environment', `set ${keyword.text}`);
	}),
	read: silent(read),
	'test [': silent(test),
	alias: silent(alias),
	trap: silent(trap),
});
