import { createContext, Script, type Context } from 'node:vm';

const RUN_TASK = new Script('task()');
let context: Context | undefined;

/** Runs synchronous work, and throws once its time is up. Only `vm` can stop such work. */
export function withinTime<Result>(milliseconds: number, task: () => Result): Result {
	context ??= createContext();
	context.task = task;
	try {
		return RUN_TASK.runInContext(context, { timeout: milliseconds }) as Result;
	} finally {
		context.task = undefined;
	}
}
