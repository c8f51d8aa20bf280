import { describeType } from '../base/json/value';
import { messageOf } from '../base/text';
import { readToolArguments } from './arguments';
import { ConstraintViolation } from './constraint-violation';
import type { ProtectOptions } from './options';
import { Session } from './session';
import { isAsyncGenerator, iterable, recorded } from './streams';

/** A tool: its first parameter is the object of arguments, and only that one is checked. */
type Tool = (...parameters: never[]) => unknown;

/** The same function, made asynchronous. The promise of a stream can be iterated as it is. */
export type Protected<Fn extends Tool> = (
	...parameters: Parameters<Fn>
) => Promise<Awaited<ReturnType<Fn>>> &
	(ReturnType<Fn> extends AsyncGenerator<infer Part> ? AsyncIterable<Part> : unknown);

/**
 * Wraps one function, so that it runs only for calls that the policy allows as the tool `name`.
 * Any other call rejects with a `ConstraintViolation`. A bad policy rejects here, at once.
 */
export async function protect<Fn extends Tool>(
	tool: Fn,
	options: ProtectOptions & { name: string },
): Promise<Protected<Fn>> {
	return wrap(tool, options.name, await Session.open(options));
}

/**
 * Wraps each function under its key's name. They share their runs, so that a lookup by one is
 * evidence for a call to another: call this once for each conversation.
 */
export async function protectAll<Tools extends { [Name in keyof Tools]: Tool }>(
	tools: Tools,
	options: ProtectOptions,
): Promise<{ [Name in keyof Tools]: Protected<Tools[Name]> }> {
	const session = await Session.open(options);
	const wrapped = Object.entries<Tool>(tools).map(([name, tool]) => [
		name,
		wrap(tool, name, session, tools),
	]);
	return Object.fromEntries(wrapped);
}

function wrap<Fn extends Tool>(
	tool: Fn,
	name: string,
	session: Session,
	owner?: object,
): Protected<Fn> {
	if (typeof name !== 'string' || name === '') {
		throw new TypeError('The tool has no name. Give the one that the policy uses, as "name".');
	}
	if (typeof tool !== 'function') {
		throw new TypeError(`The tool "${name}" is ${describeType(tool)}, but must be a function.`);
	}
	async function run(self: unknown, parameters: unknown[]): Promise<unknown> {
		const [args, ...rest] = parameters;
		const { reading, restore } = readToolArguments(name, args);
		const decided = await session.decide(name, reading);
		const { decision, finish } = decided;
		if (decision.verdict !== 'allow') throw new ConstraintViolation(decision);

		// Log-only mode must change nothing, so there the tool gets the caller's own values.
		const checked = decision.enforced ? decision.call?.args : undefined;
		// A tool that was called with no arguments is not handed an empty object.
		const isCopied = checked && (args !== undefined || Object.keys(checked).length > 0);
		try {
			const result: unknown = await Reflect.apply(
				tool,
				self,
				isCopied ? [restore(checked), ...rest] : parameters,
			);
			if (isAsyncGenerator(result)) return recorded(result, decided);
			await finish(result);
			return result;
		} catch (error) {
			await finish(messageOf(error), true);
			throw error;
		}
	}

	const streams = Object(tool)[Symbol.toStringTag] === 'AsyncGeneratorFunction';
	return function (this: unknown, ...parameters: unknown[]) {
		const result = run(owner ?? this, parameters);
		return streams ? iterable(result) : result;
	} as unknown as Protected<Fn>;
}
