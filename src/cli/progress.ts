import { Format, SingleBar } from 'cli-progress';
import { counted } from '../base/count';
import type { OutputStream } from './command';

const QUIET_MS = 500;

/** A progress bar. It shows only on a terminal, and only once the work has taken a moment. */
export class ProgressBar {
	private readonly bar: SingleBar;
	private readonly quietUntil = Date.now() + QUIET_MS;

	/** `noun` is what is counted, in the singular. */
	constructor(stream: OutputStream, noun: string) {
		this.bar = new SingleBar({
			stream,
			barsize: 24,
			clearOnComplete: true,
			// Otherwise it switches the terminal's wrapping off, and an interrupt leaves it so.
			linewrap: true,
			format(options, state, { count, share }: { count: number; share?: number }) {
				const format = `${share === undefined ? '' : '[{bar}] {percentage}%  '}${counted(count, noun)}`;
				return Format.Formatter({ ...options, format }, state, {});
			},
		});
	}

	/** `share` is the part that is done, from 0 to 1, if the total is known. */
	update(count: number, share?: number): void {
		if (this.bar.isActive) this.bar.update(share ?? 0, { count, share });
		else if (Date.now() >= this.quietUntil) this.bar.start(1, share ?? 0, { count, share });
	}

	/** Call it before printing to the same terminal, and at the end. */
	clear(): void {
		this.bar.stop();
	}
}
