import { append, memo } from './collections';
import { argumentIndex, resultIndex } from './result/leaves';
import type { Run } from '../run';
import { indexWords } from './text-index';
import { numberOf, withSeparators } from './values';

/** Indexing costs about as much as this many searches through every run. */
const SEARCHES_BEFORE_INDEXING = 8;

/** Narrows a long transcript to the runs that can hold a value, so that many calls stay linear. */
class RunFinder {
	private readonly positions = new Map<string, number[]>();
	private indexed = 0;
	private searches = 0;

	constructor(private readonly runs: readonly Run[]) {}

	narrow(spellings: string[]): readonly Run[] {
		if (++this.searches <= SEARCHES_BEFORE_INDEXING) return this.runs;
		const wordLists = spellings.map(indexWords);
		if (wordLists.some((words) => words.length === 0)) return this.runs;
		this.indexNewRuns();
		const found = wordLists.flatMap((words) =>
			words
				.map((word) => this.positions.get(word) ?? [])
				.reduce((fewest, next) => (next.length < fewest.length ? next : fewest)),
		);
		return [...new Set(found)].sort((a, b) => a - b).map((position) => this.runs[position]);
	}

	private indexNewRuns(): void {
		for (; this.indexed < this.runs.length; this.indexed++) {
			const run = this.runs[this.indexed];
			for (const word of [...argumentIndex(run).words(), ...resultIndex(run).words()]) {
				append(this.positions, word, this.indexed);
			}
		}
	}
}

const finders = memo((runs: readonly Run[]) => new RunFinder(runs));

/** The runs, oldest first, whose arguments or result may hold the value. `runs` may only grow. */
export function runsThatMayHold(runs: readonly Run[], value: string | number | boolean) {
	const number = numberOf(value);
	// However a number is written, its whole part is the same, with or without separators.
	const whole = number === undefined ? undefined : Math.trunc(number);
	const spellings =
		whole === undefined ? [`${value}`] : [`${value}`, `${whole}`, withSeparators(`${whole}`)];
	return finders(runs).narrow(spellings);
}
