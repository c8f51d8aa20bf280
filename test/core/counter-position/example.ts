import { assessCounterPosition } from '../../../src/core/counter-position';
import type { Call } from '../../../src/core/proposal/types';

/** Free text, or why_wrong, assumption and safer_alternative. */
export type Sample = string | [string, string, string];

/** A call, and counter-positions to it, listed under `allow` or the reason code that they earn. */
export interface Example {
	call: Call;
	reason: string;
	[outcome: string]: Sample[] | Call | string;
}

export function casesOf(examples: Example[]) {
	return examples.flatMap(({ call, reason, ...outcomes }) =>
		Object.entries(outcomes).flatMap(([outcome, samples]) =>
			(samples as Sample[]).map((sample) => ({ call, reason, outcome, sample })),
		),
	);
}

export function valueOf(sample: Sample) {
	if (typeof sample === 'string') return sample;
	const [why_wrong, assumption, safer_alternative] = sample;
	return { why_wrong, assumption, safer_alternative };
}

/** `allow`, or the first reason's code without its area. */
export function outcomeOf(call: Call, reason: string, sample: Sample) {
	const { findings } = assessCounterPosition(
		{ call, reason, counterPosition: valueOf(sample) },
		{},
	);
	return findings[0]?.code.replace('counter-position.', '') ?? 'allow';
}
