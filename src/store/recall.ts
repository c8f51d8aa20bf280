import type { Run } from '../core/run';
import type { StoredRun } from './store';

/** A run this short costs less to keep than to tell apart. */
export const SHORT_RUN = 2048;
const MAX_RECALLED_BYTES = 4 * 2 ** 20;
const RUNS_PER_TERM = 3;

/**
 * Thins out a conversation's older runs, which are given from the newest to the oldest. It keeps
 * the newest few that hold each term, the newest of each tool, and all short ones.
 * @param terms words of letters and digits
 * @param thorough keeps the others too while there is room, and marks one that holds a term and is cut
 */
export function recallFor(
	terms: readonly string[],
	thorough = false,
): (run: StoredRun) => StoredRun {
	const wanted = new Map(terms.map((term) => [term.toLowerCase(), RUNS_PER_TERM]));
	const longestFirst = terms.toSorted((a, b) => b.length - a.length);
	const pattern = new RegExp(longestFirst.join('|') || '$^', 'gi');
	const tools = new Set<string>();
	let bytesLeft = MAX_RECALLED_BYTES;
	let spareBytes = thorough ? MAX_RECALLED_BYTES : 0;

	return (run) => {
		const text = JSON.stringify(run);
		let isWanted = tools.size < tools.add(run.tool).size;
		if (text.length <= SHORT_RUN) return run;
		const held = new Set(text.match(pattern)?.map((found) => found.toLowerCase()));
		for (const term of held) {
			const left = wanted.get(term) ?? 0;
			wanted.set(term, left - 1);
			isWanted ||= left > 0;
		}
		if (isWanted && text.length <= bytesLeft) bytesLeft -= text.length;
		else if (text.length <= spareBytes) spareBytes -= text.length;
		else return { ...withoutResult(run), ...(thorough && held.size > 0 && { isUnread: true }) };
		return run;
	};
}

/** It proves nothing, but keeps an older run of the same call from counting as the latest. */
export function withoutResult<Kept extends Run>(run: Kept): Kept {
	const args = JSON.stringify(run.args).length > SHORT_RUN ? {} : run.args;
	return { ...run, args, action: undefined, result: null, isError: true };
}
