import type { Finding } from '../../base/finding';
import { isObject, own, type JsonObject } from '../../base/json/value';
import { vendorCall } from '../proposal/vendors/calls';
import { objectsAmong } from '../proposal/vendors/messages';
import { readMessages } from './formats/messages';
import { readIntermediateSteps } from './formats/steps';
import { reasons } from './reasons';
import type { Transcript } from '../run';

export { readIntermediateSteps, readMessages };

/** Reads the record of tool runs that an item carries beside the model's output. */
export function readTranscript(item: JsonObject): Transcript | Finding {
	const steps = own(item, 'intermediateSteps') ?? null;
	if (steps !== null) return readIntermediateSteps(steps);
	const messages = own(item, 'messages') ?? null;
	const response = responseWithRuns(item);
	if (messages !== null || response) return withRunsOf(response, readMessages(messages ?? []));
	return reasons.finding(
		'evidence.no-source',
		"The item has no record of tool runs: the agent's Return Intermediate Steps option is off. Switch it on under the agent's Options, or give the item a messages list.",
	);
}

/** The item as a message, if it is an API's response in which the vendor ran tools itself. */
function responseWithRuns(item: JsonObject): JsonObject | undefined {
	// An agent's `output` is the model's to write, so only OpenAI's own response counts.
	const gemini = isObject(item.content) ? item.content.parts : undefined;
	const content = objectsAmong(item.object === 'response' ? item.output : (gemini ?? item.content));
	const hasRuns = content.some((part) => vendorCall(part)?.state === 'ran');
	return hasRuns ? { role: 'assistant', content } : undefined;
}

function withRunsOf(response: JsonObject | undefined, earlier: Transcript | Finding) {
	const latest = response && readMessages([response]);
	if (!latest || !isTranscript(latest) || !isTranscript(earlier)) return earlier;
	const known = new Set(earlier.runs.flatMap(({ id }) => id ?? []));
	const added = latest.runs.filter(({ id = '' }) => !known.has(id));
	return { ...earlier, runs: [...earlier.runs, ...added] };
}

export function isTranscript(source: Transcript | Finding): source is Transcript {
	return 'runs' in source;
}
