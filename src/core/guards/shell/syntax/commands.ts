import type { Assignment, Command, Function as FunctionNode } from 'unbash';
import type { Context, Result, Stream } from '../facts/context';
import { either, lookUp } from '../facts/scope';
import { UNKNOWN, opaque, wordOf, type Word } from '../facts/value';
import { assign, setArguments } from '../facts/variables';
import { checkNumberText } from './arithmetic';
import { refuseWordsAfterRedirect } from './dialects';
import { withRedirects } from './redirects';
import { expandWhole, expandWord } from './words';

/** Follows a simple command. `isTimed` says that `time` came first, which dash runs as a program. */
export function visitCommand(
	node: Command,
	piped: Stream,
	context: Context,
	isTimed = false,
): Result {
	refuseWordsAfterRedirect(node);
	const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) => {
		if (word.type === 'Word') return expandWord(word, context);
		const { text, value } = valueOf(word, context);
		return { text, value: `${word.name}=${value}` };
	});
	if (isTimed && words[0]?.value.startsWith('-')) words.unshift(wordOf('time'));
	return withRedirects(node.redirects, piped, context, (input) => {
		for (const assignment of node.prefix) {
			if (assignment.type !== 'Assignment') continue;
			const [before, word] = [context.scope, valueOf(assignment, context)];
			if (assignment.name === 'IFS' && words[0]?.value === 'read') continue;
			assign(assignment.name, word, context);
			// Whether it outlasts the command depends on the shell and on the command.
			if (words.length > 0) context.scope = either(before, context.scope);
		}
		return words.length > 0 ? context.run(words, input) : { output: UNKNOWN };
	});
}

function valueOf({ name, index, value, append, text }: Assignment, context: Context): Word {
	// A shell without arrays splits the subscript into words and commands.
	if (index && /[\s;&|<>]/.test(index.text)) context.unknown('code', text);
	if (index) checkNumberText(expandWhole(index, context), context);
	if (value.type === 'ArrayValue') {
		const elements = value.elements.flatMap((element) => {
			if (/^\[(?!\d+\]).*\]\+?=/s.test(element.text)) context.unknown('code', element.text);
			return expandWord(element, context);
		});
		return { text, value: opaque(elements.map((element) => element.value)) };
	}
	const before = append ? lookUp(context.scope, name) : '';
	const after = before + expandWhole(value, context).value;
	return { text, value: index ? opaque([after]) : after };
}

/** Follows a function's body once as it stands, and again at each call with the arguments. */
export function defineFunction({ name, body }: FunctionNode, context: Context): void {
	context.unknown('environment', `${name.text}()`);
	let isRunning = false;
	const call = (args: Word[] | undefined, input: Stream) => {
		if (isRunning) return recurse(name.text, input, context);
		isRunning = true;
		const before = context.scope;
		setArguments(args, context);
		context.visit(body, input);
		context.scope = either(before, context.scope);
		isRunning = false;
	};
	context.definitions.set(name.value, call);
	context.apart(() => call(undefined, undefined));
}

/** A function that pipes into itself is a fork bomb. */
function recurse(name: string, input: Stream, context: Context): void {
	if (input === undefined) context.unknown('script', `${name}()`);
	else context.hazard('destructive', `${name}()`);
}
