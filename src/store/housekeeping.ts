import { DAY, HOUR } from '../base/duration';
import { messageOf } from '../base/text';
import { parseHead } from '../core/trail/head';
import type { Database } from './database';
import { NoRoomError } from './error';
import { deleteExpired } from './expiry';
import { storedHead } from './format';
import type { TrailWriter } from './trail-writer';

/** How much one transaction removes, so that no gate waits long for it. */
const STEP = 1000;

/** So long after the last write, the clock may be wrong, and would make everything look old. */
const LONGEST_PLAUSIBLE_SILENCE = 60 * DAY;

/** Removes old records and expired working data. */
export class Housekeeping {
	/** When it last caught up. */
	private tidied = -Infinity;

	constructor(
		private readonly database: Database,
		private readonly writer: TrailWriter,
		private readonly retentionDays?: number,
	) {}

	/** Removes the records from before a time, and answers how many. */
	async prune(before: number): Promise<number> {
		let pruned = 0;
		for (let more = true, limit = STEP * 10; more; ) {
			try {
				await this.database.makeRoom?.();
				const step = await this.step(before, limit, Date.now());
				pruned += step.pruned;
				more = step.more;
			} catch (error) {
				if (!(error instanceof NoRoomError)) throw error;
				if (limit === 1) throw error.whilePruning();
				// A removal is a write too, and a smaller one needs less room.
				limit /= 10;
			}
		}
		await this.database.shrink?.();
		return pruned;
	}

	/** Rides on a commit of so many rows: once an hour, and on every commit while it is behind. */
	async tidy(now: number, rows: number): Promise<void> {
		if (Math.abs(now - this.tidied) < HOUR) return;
		this.tidied = now;
		const before = this.retentionDays ? now - this.retentionDays * DAY : undefined;
		try {
			if (now - (await this.lastWrite(now)) > LONGEST_PLAUSIBLE_SILENCE) return;
			if ((await this.step(before, STEP + rows, now)).more) this.tidied = -Infinity;
		} catch (error) {
			// Old data that cannot be removed is no reason to stop a good call.
			process.emitWarning(`Old data was not removed. ${messageOf(error)}`, 'AgentGatesWarning');
		}
	}

	private async lastWrite(otherwise: number): Promise<number> {
		const head = parseHead((await storedHead(this.database, this.database)) ?? '');
		return head ? Date.parse(head.time) : otherwise;
	}

	private async step(before: number | undefined, limit: number, now: number) {
		const { database, writer } = this;
		const expiredRemain = await database.write((sql) => deleteExpired(database, sql, now, limit));
		const pruned =
			before === undefined
				? 0
				: await database.write((sql) => writer.prune(sql, before, limit, now));
		return { pruned, more: expiredRemain || pruned >= limit };
	}
}
