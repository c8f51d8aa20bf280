import type { Finding } from '../../../base/finding';
import { isObject, type JsonObject } from '../../../base/json/value';
import type { Run, Transcript } from '../../run';
import { contentOf } from '../result/content';
import { nameWords } from '../words';
import { argumentsOf, transcriptEntries, nonEmptyText, unreadableRuns } from './shared';

/** Reads the `intermediateSteps` of n8n's AI Agent, versions 1 to 3. */
export function readIntermediateSteps(value: unknown): Transcript | Finding {
	const steps = transcriptEntries(value, 'intermediateSteps');
	if (!Array.isArray(steps)) return steps;
	const runs: Run[] = [];
	for (const [index, { action, observation = null }] of steps.entries()) {
		if (!isObject(action) || typeof action.tool !== 'string') {
			return unreadableRuns(`intermediateSteps[${index}] has no action.tool.`);
		}
		const run: Run = { tool: action.tool, args: stepArguments(action), result: observation };
		const id = nonEmptyText(action.toolCallId);
		for (const one of subAgentRuns(run) ?? [id === undefined ? run : { ...run, id }])
			runs.push(one);
	}
	return { runs, userTexts: [] };
}

/**
 * A sub-agent's runs count as its parent's, and its prose does not. Only a tool that is named as an
 * agent is believed, since a web page can take the same form.
 */
function subAgentRuns(run: Run): Run[] | undefined {
	if (!nameWords(run.tool).includes('agent')) return undefined;
	const [answer, another] = [contentOf(run).value].flat();
	if (!isObject(answer) || another !== undefined || !('output' in answer)) return undefined;
	const inner =
		Array.isArray(answer.intermediateSteps) && readIntermediateSteps(answer.intermediateSteps);
	return inner && 'runs' in inner ? inner.runs : undefined;
}

function stepArguments(action: JsonObject): JsonObject {
	const args = argumentsOf(action.toolInput);
	// Version 3 adds the tool's name to the arguments of a tool that comes from a toolkit.
	const { tool, ...others } = args;
	return tool === action.tool ? others : args;
}
