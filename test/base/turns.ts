import { Meter, metered } from '../../src/base/work';

/** Asks until it is no longer paused, with time for one step in each turn. */
export function inTurns(ask) {
	for (let turns = 1; ; turns++) {
		const meter = Object.assign(new Meter(Infinity), { leftForSteps: Number.MIN_VALUE });
		try {
			return { result: metered(meter, ask), turns };
		} catch (error) {
			if (!meter.isPaused) throw error;
		}
	}
}
