import type { Finding } from '../../base/finding';
import { own, type JsonObject } from '../../base/json/value';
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
	if (messages !== null) return readMessages(messages);
	return reasons.finding(
		'evidence.no-source',
		"The item has no record of tool runs: the agent's Return Intermediate Steps option is off. Switch it on under the agent's Options, or give the item a messages list.",
	);
}

export function isTranscript(source: Transcript | Finding): source is Transcript {
	return 'runs' in source;
}
