import type { Finding } from '../../base/finding';
import { parsePath } from '../../base/json/path';
import { isObject, own, type JsonObject, type JsonValue } from '../../base/json/value';
import { nearest, quote } from '../../base/text';
import { reasons } from './reasons';

/** An agent chooses the keys, so only so many are compared. */
const MAX_KEYS = 50;

/** The advice doubts the guard's spelling first: once optional, a mistyped guard would check nothing. */
export function missingArgument(path: string, kind: string, args: JsonObject): Finding {
	const meant = nearestKey(path, args);
	const advice = meant
		? `The call has ${quote(meant)}. If that is meant, correct the argument of the ${kind} guard.`
		: `Check the spelling in the ${kind} guard. Only if a call may leave it out, mark the guard as optional.`;
	const feedback = `Add the argument ${path}.`;
	return reasons.finding('guard.missing', `The argument is missing. ${advice}`, { path, feedback });
}

/** The key that is most like the first step of the path that leads nowhere. */
function nearestKey(path: string, args: JsonObject): string | undefined {
	let value: JsonValue | undefined = args;
	for (const step of parsePath(path) ?? []) {
		if (typeof step === 'number' && Array.isArray(value)) value = value[step];
		else if (typeof step !== 'string' || !isObject(value)) return undefined;
		else if (Object.hasOwn(value, step)) value = own(value, step);
		else {
			const keys = Object.keys(value)
				.slice(0, MAX_KEYS)
				.filter((key) => key.length <= 100);
			return nearest(step, keys) ?? keys.find((key) => key.startsWith(step));
		}
	}
	return undefined;
}
