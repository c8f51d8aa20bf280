import { withoutPause } from '../../../base/steps';
import type { Run } from '../../run';
import type { Leaf } from '../result/leaves';
import type { Operands } from './arithmetic';
import { figuresIn, figuresOf } from './sources';

const MAX_IN_PLAY = 16;
const MAX_FACTORS = 8;
/** The 3 of "3 nights", "3 ×" and "× 3". */
const COUNT = /(?<=^|[\s(×x])[1-9]\d?(?= ?[×x]| \p{L})|(?<=[×x] ?)[1-9]\d?\b/gu;
const PERCENTAGE = /(?<![\d.,])\d\d?(?:[.,]\d{1,3})?(?= ?%)/g;

/**
 * @param given What the user, the trusted values and the workflow hold
 * @param named The numbers in the records that the text names
 */
export function operandsOf(runs: Run[], given: Leaf[], named: number[], text: string): Operands {
	const figures = [withoutPause(figuresIn(given)), ...runs.map(figuresOf)];
	const known = figures.flatMap(({ numbers, totals }) => [numbers, totals]).flat();
	const said = [text, ...given.map((leaf) => leaf.text)].join('\n');
	const factors = (pattern: RegExp) =>
		[...new Set(said.match(pattern))]
			.slice(0, MAX_FACTORS)
			.map((number) => Number(number.replace(',', '.')));
	return {
		known: Float64Array.from(known).sort(),
		inPlay: [...fewOf(named), ...fewOf(known.toReversed())],
		counts: [...new Set([2, ...factors(COUNT)])],
		rates: factors(PERCENTAGE).map((percent) => percent / 100),
	};
}

/** A number of seven digits is rather an identifier or a time. */
function fewOf(numbers: number[]): number[] {
	const few = new Set<number>();
	for (const number of numbers) {
		if (number >= 1 && number < 1e6 && few.add(number).size === MAX_IN_PLAY) break;
	}
	return [...few];
}
