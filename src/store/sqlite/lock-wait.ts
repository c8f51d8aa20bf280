import { setTimeout as sleep } from 'node:timers/promises';

const LOCK_WAIT_MS = 20_000;

/** After so long without a try, a lock that is met may be a new one. */
const FORGET_AFTER_MS = 1000;

/**
 * Waits for another program's lock, with one deadline for all who meet it. SQLite's own busy
 * timeout would stall the event loop, and with it all of n8n.
 */
export class LockWait {
	private deadline = -Infinity;
	private lastRefusal = -Infinity;

	/** Pauses after a refusal, and answers whether to try again. */
	async mayRetry(): Promise<boolean> {
		const now = performance.now();
		if (now > Math.max(this.deadline, this.lastRefusal + FORGET_AFTER_MS)) {
			this.deadline = now + LOCK_WAIT_MS;
		}
		this.lastRefusal = now;
		if (now > this.deadline) return false;
		await sleep(1 + Math.random() * 4);
		return true;
	}

	/** The lock was seen to be free. */
	end(): void {
		this.deadline = this.lastRefusal = -Infinity;
	}
}
