import type { Finding } from '../../../base/finding';
import { isObject, type JsonObject } from '../../../base/json/value';
import type { Run, Transcript } from '../../run';
import { argumentsOf, entriesOf, nonEmptyText, unreadableRuns } from './shared';

/** Reads the `intermediateSteps` of n8n's AI Agent, versions 1 to 3. */
export function readIntermediateSteps(value: unknown): Transcript | Finding {
	const steps = entriesOf(value, 'intermediateSteps');
	if (!Array.isArray(steps)) return steps;
	const runs: Run[] = [];
	for (const [index, { action, observation = null }] of steps.entries()) {
		if (!isObject(action) || typeof action.tool !== 'string') {
			return unreadableRuns(`intermediateSteps[${index}] has no action.tool.`);
		}
		const run: Run = { tool: action.tool, args: stepArguments(action), result: observation };
		const id = nonEmptyText(action.toolCallId);
		runs.push(id === undefined ? run : { ...run, id });
	}
	return { runs, userTexts: [] };
}

function stepArguments(action: JsonObject): JsonObject {
	const args = argumentsOf(action.toolInput);
	// Version 3 adds the tool's name to the arguments of a tool that comes from a toolkit.
	const { tool, ...others } = args;
	return tool === action.tool ? others : args;
}
