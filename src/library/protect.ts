import type { Run } from '../core/run';
import { newId } from '../base/id';
import { resultOf } from '../engine/outcome';
import { readCall } from '../core/proposal';
import type { Reading } from '../core/proposal/types';
import { unreadable } from '../core/proposal/unreadable';
import { messageOf } from '../base/text';
import { ConstraintViolation } from './constraint-violation';
import type { ProtectOptions } from './options';
import { Session } from './session';

/** A tool: its first parameter is the object of arguments, and only that one is checked. */
type Tool = (...parameters: never[]) => unknown;

/** The same function, made asynchronous. */
export type Protected<Fn extends Tool> = (
	...parameters: Parameters<Fn>
) => Promise<Awaited<ReturnType<Fn>>>;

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
	if (typeof tool !== 'function' || typeof name !== 'string' || name === '') {
		throw new TypeError(`A tool needs a name and a function, but "${name}" is a ${typeof tool}.`);
	}
	return async function (this: unknown, ...parameters): Promise<Awaited<ReturnType<Fn>>> {
		const [args, ...rest]: unknown[] = parameters;
		// Read before the first `await`, after which the caller could change the arguments.
		const reading = read(name, args);
		const callId = newId();
		const decision = await session.decide(reading, callId);
		if (decision.verdict !== 'allow') throw new ConstraintViolation(decision);

		// Log-only mode must change nothing, so there the tool gets the caller's own values.
		const { call, enforced } = decision;
		const given =
			enforced && args !== undefined ? [structuredClone(call?.args), ...rest] : parameters;
		const remember = async (outcome: Pick<Run, 'result' | 'isError'>) =>
			await session.remember(
				{ tool: name, args: call?.args ?? {}, time: Date.now(), ...outcome },
				callId,
			);
		try {
			const result = await Reflect.apply(tool, owner ?? this, given);
			await remember({ result: resultOf(result) });
			return result;
		} catch (error) {
			await remember({ result: messageOf(error), isError: true });
			throw error;
		}
	};
}

function read(name: string, args: unknown): Reading {
	if (typeof args === 'string') {
		return unreadable('proposal.malformed', 'The arguments are text, but must be an object.');
	}
	try {
		return readCall({ name, args });
	} catch (error) {
		return unreadable('proposal.malformed', `The arguments cannot be read: ${messageOf(error)}`);
	}
}
