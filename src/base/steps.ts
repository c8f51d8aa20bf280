import { memo } from './collections';
import { asStep } from './work';

/** Long work that yields wherever it may pause, and returns its result. */
export type Steps<Result = void> = Generator<undefined, Result, undefined>;

/** Looking at the clock costs as much as a few yields do. */
const YIELDS_PER_STEP = 256;

/** A `memo` for work that may take long, but cannot be divided. The checks may pause before it. */
export function memoAsStep<Key extends object, Value>(compute: (key: Key) => Value) {
	return memo((key: Key) => asStep(() => compute(key)));
}

/**
 * A `memo` for work that grows with its input, such as the index of a tool's result. The checks may
 * pause within it, and it goes on from there when it is asked again.
 *
 * @example
 * const totalOf = memoInSteps(function* (list: number[]) {
 * 	let total = 0;
 * 	for (const number of list) {
 * 		total += number;
 * 		yield;
 * 	}
 * 	return total;
 * });
 */
export function memoInSteps<Key extends object, Value>(compute: (key: Key) => Steps<Value>) {
	const unfinished = new WeakMap<Key, Steps<Value>>();
	const advance = (key: Key) => {
		const steps = unfinished.get(key) ?? compute(key);
		// An error ends a generator, and so does a pause in a memo that it asks. Then it starts anew.
		unfinished.delete(key);
		for (let count = 0; count < YIELDS_PER_STEP; count++) {
			const next = steps.next();
			if (next.done) return next;
		}
		return void unfinished.set(key, steps);
	};
	return memo((key: Key): Value => {
		for (;;) {
			const last = asStep(() => advance(key));
			if (last) return last.value;
		}
	});
}

/** As `memoInSteps`, for one value. */
export function lazilyInSteps<Value>(make: () => Steps<Value>): () => Value {
	const made = memoInSteps(make);
	return () => made(make);
}

/** For work whose result nobody keeps, so that a pause would lose it. */
export function withoutPause<Result>(steps: Steps<Result>): Result {
	for (;;) {
		const next = steps.next();
		if (next.done) return next.value;
	}
}
