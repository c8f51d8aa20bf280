import type { Pipeline, SyntaxNode } from 'unbash';
import {
	restOf,
	SILENT,
	together,
	Unparsed,
	type Context,
	type Result,
	type Stream,
} from '../facts/context';
import { UNKNOWN, wordOf } from '../facts/value';
import { assign } from '../facts/variables';
import { checkArithmetic } from './arithmetic';
import { defineFunction, visitCommand } from './commands';
import { repeat, visitAndOr, visitCase, visitFor, visitIf } from './flow';
import { withRedirects } from './redirects';
import { visitTest } from './tests';
import { expandWhole } from './words';

/** Follows a node in the order in which the shell would run it. */
export function visit(node: SyntaxNode, input: Stream, context: Context): Result {
	const apart = (inner: SyntaxNode) => ({
		output: context.apart(() => context.visit(inner, input)).output,
	});
	switch (node.type) {
		case 'Script':
		case 'CompoundList': {
			// The parser is tolerant: it reports an error and goes on with a guess.
			if ('errors' in node && node.errors?.length) throw new Unparsed(node.errors[0].message);
			const results = node.commands.map((statement, index) =>
				context.visit(statement, index === 0 ? input : restOf(input)),
			);
			return {
				...together(results.map(({ output }) => output)),
				onSuccess: results.at(-1)?.onSuccess,
			};
		}
		case 'Statement':
			return node.background ? apart(node.command) : context.visit(node.command, input);
		case 'Command':
			return visitCommand(node, input, context);
		case 'Pipeline':
			return visitPipeline(node, input, context);
		case 'AndOr':
			return visitAndOr(node, input, context);
		case 'Redirected':
			return withRedirects(node.redirects, input, context, (fed) =>
				context.visit(node.command, fed),
			);
		case 'Subshell':
			return apart(node.body);
		case 'BraceGroup':
			return context.visit(node.body, input);
		case 'Coproc':
			if (node.name)
				assign(expandWhole(node.name, context).value, { text: 'coproc', value: UNKNOWN }, context);
			return apart(node.body);
		case 'If':
			return visitIf(node, restOf(input), context);
		case 'Case':
			return visitCase(node, restOf(input), context);
		case 'For':
		case 'Select':
			return visitFor(node, restOf(input), context);
		case 'While':
			return repeat(context, () => {
				const test = context.visit(node.clause, input);
				context.jumps.push(context.scope);
				return together([test.output, context.visit(node.body, restOf(input)).output]);
			});
		case 'ArithmeticFor':
			checkArithmetic(node.initialize, expandWhole, context);
			return repeat(context, () => {
				for (const step of [node.test, node.update]) checkArithmetic(step, expandWhole, context);
				return context.visit(node.body, restOf(input));
			});
		case 'Function':
			defineFunction(node, context);
			return SILENT;
		case 'TestCommand':
			visitTest(node, context);
			return SILENT;
		case 'ArithmeticCommand':
			// To dash, these are two subshells around a command.
			context.unknown('code', `((${node.body}))`);
			context.suspect(() => context.script(wordOf(node.body), input));
			checkArithmetic(node.expression, expandWhole, context);
			return SILENT;
		default:
			throw new Unparsed(`it holds syntax of an unknown kind (${node.type})`);
	}
}

function visitPipeline({ commands, prefixes }: Pipeline, input: Stream, context: Context): Result {
	const isTimed = prefixes.some(({ type }) => type === 'Time');
	let stream = input;
	for (const command of commands) {
		const follow = () =>
			isTimed && command.type === 'Command'
				? visitCommand(command, stream, context, true)
				: context.visit(command, stream);
		stream = (commands.length > 1 ? context.apart(follow) : follow()).output;
	}
	return { output: stream ?? UNKNOWN };
}
