import type { Finding } from '../../../base/finding';
import { describeType, isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { reasons } from '../reasons';
import { decode } from '../result/content';

/** The entries of a recorded list, which may have been stored as JSON text. */
export function transcriptEntries(value: unknown, name: string): JsonObject[] | Finding {
	const list: unknown = typeof value === 'string' ? decode(value) : value;
	if (!Array.isArray(list)) return unreadableRuns(`${name} is ${describeType(list)}, not a list.`);
	if (list.every(isObject)) return list;
	const index = list.findIndex((entry) => !isObject(entry));
	return unreadableRuns(`${name}[${index}] is ${describeType(list[index])}, not an object.`);
}

export function unreadableRuns(problem: string): Finding {
	return reasons.finding(
		'evidence.unreadable',
		`${problem} Give the gate the agent's intermediateSteps, or the messages list of a model's API.`,
	);
}

/** A run's arguments. A tool that takes one string has it under `input`, as in n8n. */
export function argumentsOf(value: JsonValue | undefined): JsonObject {
	const decoded = typeof value === 'string' ? decode(value) : value;
	if (isObject(decoded)) return decoded;
	return value === undefined || value === null || value === '' ? {} : { input: value };
}

export function nonEmptyText(value: JsonValue | undefined): string | undefined {
	return typeof value === 'string' && value !== '' ? value : undefined;
}
