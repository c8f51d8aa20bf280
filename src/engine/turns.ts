import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 20;

/** Lets the host do other work now and then, during a batch of synchronous steps. */
export class Turns {
	private ends = performance.now() + TURN_MS;

	get isOver(): boolean {
		return performance.now() >= this.ends;
	}

	async next(): Promise<void> {
		await nextTurn();
		this.ends = performance.now() + TURN_MS;
	}
}
