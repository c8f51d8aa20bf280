import type { Decision } from '../core/decision';

/** A call that was not run. The message is the feedback, which is safe to show to the agent. */
export class ConstraintViolation extends Error {
	override readonly name = 'ConstraintViolation';

	/** For the program and its people: its reasons may name allowlists and thresholds. */
	declare readonly decision: Decision;

	constructor(decision: Decision) {
		super(decision.feedback);
		// Not enumerable, because frameworks serialise a tool's error and hand it to the model.
		Object.defineProperty(this, 'decision', { value: decision });
	}
}
