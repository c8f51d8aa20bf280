import { Environment } from '@marcbachmann/cel-js';
import { messageOf } from '../../base/text';
import { checkedTree, type Expectation } from './check';
import { MAX_STEPS, TOO_COSTLY } from './cost';
import { Unevaluable, type Expression, type Facts } from './facts';
import { Lowering } from './lower';

/** The evaluation that is running. CEL gives a function nothing but its arguments. */
let running: { facts: Facts; operations: Lowering['operations'] };

function operate(index: bigint, a?: unknown, b?: unknown): unknown {
	return running.operations[Number(index)](running.facts, a, b);
}

const runtime = new Environment({
	unlistedVariablesAreDyn: true,
	homogeneousAggregateLiterals: false,
	limits: { maxDepth: 2000 },
});
for (const operands of ['', ', dyn', ', dyn, dyn']) {
	runtime.registerFunction(`_(int${operands}): dyn`, operate, { async: false });
}

/**
 * Checks and compiles a CEL expression, or throws its first mistake. Its `evaluate` answers an
 * `Unevaluable` where there is no value.
 *
 * @example
 * compileExpression('args.amount <= 100', { gives: 'bool' }).evaluate(facts);
 */
export function compileExpression(source: string, expected: Expectation): Expression {
	const lowering = new Lowering();
	const lowered = lowering.print(checkedTree(source, expected), expected.locals ?? []);
	const program = runtime.parse(lowered);
	const { error } = program.check();
	if (error) throw new Error(`${error.summary}.`);
	const { operations, reads, paths } = lowering;

	const byCel: Expression['evaluate'] = (facts, locals) => {
		running = { facts, operations };
		// A macro goes on past an element that fails, and a stack trace for each would be most of the work.
		const { stackTraceLimit } = Error;
		Error.stackTraceLimit = 0;
		try {
			return program(locals);
		} finally {
			Error.stackTraceLimit = stackTraceLimit;
		}
	};
	const run = lowering.closed.get(lowered) ?? byCel;

	const evaluate: Expression['evaluate'] = (facts, locals) => {
		try {
			const value = run(facts, locals);
			// `||` and `exists` pass over an error, but this one stands.
			return facts.steps > MAX_STEPS ? TOO_COSTLY : value;
		} catch (error) {
			if (facts.steps > MAX_STEPS) return TOO_COSTLY;
			if (error instanceof Unevaluable) return error;
			return new Unevaluable((error as { summary?: string }).summary ?? messageOf(error));
		}
	};
	return { reads, paths: [...paths], evaluate };
}
