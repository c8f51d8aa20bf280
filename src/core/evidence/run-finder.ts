import { append, memo } from '../../base/collections';
import { memoInSteps } from '../../base/steps';
import type { Run } from '../run';
import { argumentIndex, resultIndex } from './result/leaves';
import { indexWords } from './text-index';
import { numberOf, withSeparators } from './values';

/** Indexing costs about as much as this many searches through every run. */
const SEARCHES_BEFORE_INDEXING = 8;

const searchesOf = memo<readonly Run[], { count: number }>(() => ({ count: 0 }));

/** For each word, the positions of the runs whose arguments or result have it. */
const positionsByWord = memoInSteps(function* (runs: readonly Run[]) {
	// These come first, since a pause in one of them would make this work start anew.
	const indexes = runs.map((run) => [argumentIndex(run), resultIndex(run)]);
	const positions = new Map<string, number[]>();
	for (const [at, both] of indexes.entries()) {
		for (const index of both) {
			for (const word of index.words()) {
				if (positions.get(word)?.at(-1) !== at) append(positions, word, at);
				yield;
			}
		}
	}
	return positions;
});

/** The positions, in order, of the runs that have the rarest word of a text. */
export function positionsOfRarestWord(runs: readonly Run[], text: string): number[] {
	const lists = indexWords(text).map((word) => positionsByWord(runs).get(word) ?? []);
	return lists.sort((one, other) => one.length - other.length)[0] ?? [];
}

/**
 * The runs, oldest first, whose arguments or result may hold the value. It narrows a long
 * transcript that is searched often, so that many calls stay linear.
 */
export function runsThatMayHold(runs: readonly Run[], value: string | number | boolean) {
	if (++searchesOf(runs).count <= SEARCHES_BEFORE_INDEXING) return runs;
	const number = numberOf(value);
	// However a number is written, its whole part is the same, with or without separators.
	const whole = number === undefined ? undefined : `${Math.trunc(number)}`;
	const spellings = whole === undefined ? [`${value}`] : [`${value}`, whole, withSeparators(whole)];
	if (spellings.some((spelling) => indexWords(spelling).length === 0)) return runs;
	const found = spellings.flatMap((spelling) => positionsOfRarestWord(runs, spelling));
	return [...new Set(found)].sort((a, b) => a - b).map((position) => runs[position]);
}
