import { counted } from '../base/count';
import type { OutputStream } from './command';

const QUIET_MS = 500;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const ERASE_LINE = '\r\u001b[K';

/** A progress bar. It shows only on a terminal, and only once the work has taken a moment. */
export class Progress {
	private nextDraw: number;
	private isShown = false;

	constructor(
		private readonly stream: OutputStream,
		/** What is counted, in the singular. */
		private readonly noun: string,
		private readonly now: () => number = Date.now,
	) {
		this.nextDraw = now() + QUIET_MS;
	}

	/** `share` is the part that is done, from 0 to 1, if the total is known. */
	update(count: number, share?: number): void {
		if (!this.stream.isTTY || this.now() < this.nextDraw) return;
		this.nextDraw = this.now() + REDRAW_MS;
		this.isShown = true;
		const line = `${share === undefined ? '' : bar(Math.min(share, 1))}${counted(count, this.noun)}`;
		this.stream.write(ERASE_LINE + line.slice(0, (this.stream.columns || 80) - 1));
	}

	/** Call it before printing to the same terminal, and at the end. */
	clear(): void {
		if (this.isShown) this.stream.write(ERASE_LINE);
		this.isShown = false;
	}
}

function bar(share: number): string {
	const filled = '#'.repeat(Math.round(share * BAR_WIDTH));
	return `[${filled.padEnd(BAR_WIDTH, '-')}] ${Math.floor(share * 100)}%  `;
}
