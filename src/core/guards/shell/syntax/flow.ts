import type { AndOr, Case, For, If, Select, SyntaxNode } from 'unbash';
import { restOf, together, type Context, type Result, type Stream } from '../facts/context';
import { either, lookUp, widen, type VariableScope } from '../facts/scope';
import { BREAK, UNKNOWN, oneOf, opaque } from '../facts/value';
import { assign } from '../facts/variables';
import { expandWhole, expandWord } from './words';

/** Follows `a && b || c`, with one scope for the ways that have passed and one for those that failed. */
export function visitAndOr(
	{ commands, operators }: AndOr,
	input: Stream,
	context: Context,
): Result {
	let passed: VariableScope | undefined;
	let failed: VariableScope | undefined;
	const outputs = commands.map((command, index) => {
		const needsSuccess = operators[index - 1] !== '||';
		context.scope = (needsSuccess ? passed : failed) ?? context.scope;
		const { output, onSuccess = context.scope } = context.visit(
			command,
			index === 0 ? input : restOf(input),
		);
		const [otherwise, exits] = [context.scope, isExit(command)];
		if (needsSuccess) [passed, failed] = [onSuccess, orElse(failed, otherwise)];
		else [passed, failed] = exits ? [passed, undefined] : [orElse(passed, onSuccess), otherwise];
		return output;
	});
	context.scope = orElse(failed, passed ?? context.scope);
	return { ...together(outputs), onSuccess: passed };
}

/** `either`, where there may be no first branch. */
function orElse(one: VariableScope | undefined, other: VariableScope): VariableScope {
	return one ? either(one, other) : other;
}

/** With a redirect that fails, or with two arguments, `exit` does not exit. */
function isExit(node: SyntaxNode): boolean {
	if (node.type !== 'Command' || node.name?.text !== 'exit' || node.redirects.length > 0)
		return false;
	return /^\d*$/.test(node.args.map(({ text }) => text).join(' '));
}

export function visitIf(node: If, input: Stream, context: Context): Result {
	const ends: VariableScope[] = [];
	const outputs = [node, ...node.elif].flatMap(({ clause, then }) => {
		const test = context.visit(clause, input);
		const otherwise = context.scope;
		context.scope = test.onSuccess ?? otherwise;
		const { output } = context.visit(then, input);
		ends.push(context.scope);
		context.scope = otherwise;
		return [test.output, output];
	});
	if (node.else) outputs.push(context.visit(node.else, input).output);
	context.scope = ends.reduce(either, context.scope);
	return together(outputs);
}

export function visitCase({ word, items }: Case, input: Stream, context: Context): Result {
	expandWhole(word, context);
	const outputs = items.map(({ pattern, body }) => {
		for (const one of pattern) expandWhole(one, context);
		const before = context.scope;
		const { output } = context.visit(body, input);
		context.scope = either(before, context.scope);
		return output;
	});
	return { output: opaque(outputs) };
}

export function visitFor(node: For | Select, input: Stream, context: Context): Result {
	const words = node.wordlist?.flatMap((word) => expandWord(word, context));
	const values = words?.map(({ value }) => value) ?? lookUp(context.scope, '@').split(BREAK);
	const value = node.type === 'For' ? oneOf(values) : UNKNOWN;
	return repeat(context, () => {
		assign(node.name.value, { text: node.name.text, value }, context);
		return context.visit(node.body, input);
	});
}

/** Follows a loop until one more round would change nothing that is known. */
export function repeat(context: Context, round: () => Result): Result {
	const outer = context.jumps;
	for (;;) {
		const before = context.scope;
		const jumps: VariableScope[] = (context.jumps = []);
		const { output } = round();
		context.scope = widen(before, jumps.reduce(either, context.scope));
		if (context.scope !== before) continue;
		// `break 2` leaves the outer loop too.
		context.jumps = jumps.length > 0 ? [...outer, before] : outer;
		return { output: opaque([output]) };
	}
}
