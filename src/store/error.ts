/** A failure of the store. Its message names the cause and the fix, and holds no secret. */
export class StoreError extends Error {
	override readonly name = 'StoreError';
}

/** The `code` of an error from Node or from a database, or nothing. */
export function codeOf(error: unknown): string {
	const { code } = Object(error) as { code?: unknown };
	return typeof code === 'string' ? code : '';
}
