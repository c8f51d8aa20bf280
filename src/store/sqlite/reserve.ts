import { randomBytes } from 'node:crypto';
import { rmSync, statfsSync, statSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';

/*
 * To remove records SQLite must write, and first move its log into the database. A full disk
 * allows neither. So a file beside the database holds the room for both, until `prune` needs it.
 */

const MB = 1024 * 1024;
/** What the reserve holds beyond the size of the log. */
const ROOM_TO_PRUNE = MB;
/** The log seldom grows past this. */
const LARGEST_RESERVE = 32 * MB;
/** The reserve never takes the last of a disk, which the next records need. */
const LEFT_FREE = MB / 4;
/** Below this, the log and its reserve could fill the disk by themselves. */
const LOW_SPACE = 2 * LARGEST_RESERVE;

const reserveOf = (file: string) => `${file}-reserve`;

export const fileSize = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

export function freeSpace(file: string): number {
	try {
		const { bavail, bsize, blocks } = statfsSync(file);
		return blocks > 0 ? bavail * bsize : Infinity;
	} catch {
		// Not every file system tells.
		return Infinity;
	}
}

export const isLowOnSpace = (file: string) => freeSpace(file) < LOW_SPACE;

/** Lets the reserve grow with the log. It never fails: the write before it has succeeded. */
export async function fillReserve(file: string): Promise<void> {
	try {
		const wanted = Math.min(fileSize(`${file}-wal`) + ROOM_TO_PRUNE, LARGEST_RESERVE);
		const missing = wanted - fileSize(reserveOf(file));
		if (missing <= 0) return;
		const bytes = Math.min(Math.max(missing, ROOM_TO_PRUNE / 4), freeSpace(file) - LEFT_FREE);
		// A disk that compresses would keep no room for zeros.
		if (bytes > 0) await appendFile(reserveOf(file), randomBytes(bytes), { mode: 0o600 });
	} catch {
		// The next write tries again.
	}
}

export function releaseReserve(file: string): void {
	try {
		rmSync(reserveOf(file), { force: true });
	} catch {
		// The write that follows says what is wrong with the folder.
	}
}
