import type { JsonObject } from '../../../base/json/value';
import { UNKNOWN_HOST } from '../../../core/guards/kind';
import { assessToolCall } from '../../../core/tool-call';
import { loadPolicy } from '../../../engine/load-policy';
import type { Choice } from '../../graph/choices';

/** Guards that keep the values of one role to what their templates show. */
export interface Bound {
	guards: JsonObject[];
	/** What they permit, in a few words. */
	permits: string;
	/** What they permit includes deleting. */
	destroys?: boolean;
}

/** Undefined if the templates show no limit. A tool's `argument` is what the model sends. */
export type Bounder = (
	choices: Choice[],
	isTool: boolean,
) => Promise<Bound | undefined> | Bound | undefined;

/** Stands for an expression in a sample. It is a valid label, identifier and file name. */
export const SAMPLE = 'xsamplex';

/** The codes with which a guard stops a value. A draft must pass the very text that it came from. */
export async function objections(guard: JsonObject, value: string): Promise<string[]> {
	const guards = [{ ...guard, argument: 'value' }];
	const policy = await loadPolicy({ version: 1, unlistedTools: 'allow', guards }).catch(() => {});
	if (!policy) return ['policy.invalid'];
	const { findings } = assessToolCall({ name: 'sample', args: { value } }, policy, UNKNOWN_HOST);
	return findings.map(({ code }) => code);
}

export async function passesAll(guard: JsonObject, values: string[]): Promise<boolean> {
	const found = await Promise.all(values.map((value) => objections(guard, value)));
	return found.flat().length === 0;
}

export function unique<T>(values: T[]): T[] {
	return [...new Set(values)];
}
