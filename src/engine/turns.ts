import { setImmediate as nextTurn } from 'node:timers/promises';
import { TURN } from '../base/work';

/** Lets the host do other work now and then, during a batch of synchronous steps. */
export class Turns {
	// Asked after every step, and `performance.now()` takes several times as long.
	private began = Date.now();

	get isOver(): boolean {
		return Math.abs(Date.now() - this.began) >= TURN.milliseconds;
	}

	async next(): Promise<void> {
		await nextTurn();
		this.began = Date.now();
	}
}
