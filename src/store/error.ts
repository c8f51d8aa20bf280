/** A failure of the store. Its message names the cause and the fix, and holds no secret. */
export class StoreError extends Error {
	override readonly name = 'StoreError';
}

/** A write that found no room on the disk. */
export class NoRoomError extends StoreError {
	constructor(
		private readonly failure: string,
		fix: string,
	) {
		super(`${failure} ${fix}`);
	}

	/** The same failure, for someone who has followed the advice to prune. */
	whilePruning(): StoreError {
		return new StoreError(
			`${this.failure} Pruning needs a little room too: free a few megabytes on that disk, and prune again.`,
		);
	}
}

/** The `code` of an error from Node or from a database, or nothing. */
export function codeOf(error: unknown): string {
	const { code } = Object(error) as { code?: unknown };
	return typeof code === 'string' ? code : '';
}
