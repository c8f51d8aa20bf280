import { messageOf } from '../../base/text';
import { NoRoomError, StoreError } from '../error';

/** SQLite's primary result codes. */
export const RESULT = {
	busy: 5,
	readOnly: 8,
	inputOutput: 10,
	corrupt: 11,
	full: 13,
	cannotOpen: 14,
	notADatabase: 26,
};

export const NO_ACCESS = 'Let this user read and write the file and its folder.';
const DAMAGED = 'Restore the file from a backup, or move it away to start a new trail.';

const FIXES: Record<number, string | undefined> = {
	[RESULT.busy]: 'Another program keeps it locked: close that program.',
	[RESULT.readOnly]: NO_ACCESS,
	[RESULT.inputOutput]: 'The disk may be full or failing: free some space, and check the disk.',
	[RESULT.corrupt]: DAMAGED,
	[RESULT.full]: 'Free some space on the disk, or prune old records with "agent-gates prune".',
	[RESULT.cannotOpen]: NO_ACCESS,
	[RESULT.notADatabase]: DAMAGED,
};

export function resultCode(error: unknown): number {
	return Number((Object(error) as { errcode?: number }).errcode) & 0xff;
}

export function sqliteError(
	file: string,
	error: unknown,
	otherwise = 'Check it with "agent-gates health".',
): StoreError {
	const code = resultCode(error);
	const failure = `The store at ${file} failed: ${messageOf(error)}.`;
	const fix = FIXES[code] ?? otherwise;
	return code === RESULT.full || code === RESULT.inputOutput
		? new NoRoomError(failure, fix)
		: new StoreError(`${failure} ${fix}`);
}
