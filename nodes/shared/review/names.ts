/** Follows the execution's resume URL. It is the same for every checkpoint. */
export const REVIEW_PATH = 'review';

/** Whether a node's type is this one of ours. `n8n-node dev` loads them under another prefix. */
export function isOfType({ type }: { type: string }, name: string): boolean {
	return type.endsWith(`.${name}`);
}
