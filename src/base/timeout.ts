import { createContext, Script, type Context } from 'node:vm';
import { spend, turnLeft } from './work';

const RUN_TASK = new Script('task()');
let context: Context | undefined;

/**
 * Runs synchronous work that cannot be counted, and throws once its time is up. Only `vm` can stop
 * such work. On a shared thread it stops when the turn ends, and the job starts again on another.
 */
export function withinTime<Result>(milliseconds: number, task: () => Result): Result {
	const timeout = Math.max(1, Math.ceil(Math.min(milliseconds, turnLeft())));
	context ??= createContext();
	const outer: unknown = context.task;
	context.task = task;
	try {
		return RUN_TASK.runInContext(context, { timeout }) as Result;
	} catch (error) {
		const { code } = Object(error) as { code?: string };
		if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
			if (timeout < milliseconds) spend(0, Infinity);
			else spend(milliseconds * 1000);
		}
		throw error;
	} finally {
		context.task = outer;
	}
}
