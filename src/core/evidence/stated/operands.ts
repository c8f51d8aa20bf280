import type { Run } from '../../run';
import type { Operands } from './arithmetic';
import { Factors, MAX_FACTORS } from './factors';
import type { Given } from './given';
import { figuresOf } from './sources';

const MAX_IN_PLAY = 16;

/** @param named The numbers in the records that the text names */
export function operandsOf(runs: Run[], given: Given[], named: number[], text: string): Operands {
	const figures = [...given.map((part) => part.figures()), ...runs.map(figuresOf)];
	const known = figures.flatMap(({ numbers, totals }) => [numbers, totals]).flat();
	const said = [new Factors().read(text), ...given.map((part) => part.factors())];
	const first = (kind: 'counts' | 'percentages') =>
		[...new Set(said.flatMap((factors) => [...factors[kind]]))].slice(0, MAX_FACTORS);
	return {
		known: Float64Array.from(known).sort(),
		inPlay: [...fewOf(named), ...fewOf(known.toReversed())],
		counts: [...new Set([2, ...first('counts')])],
		rates: first('percentages').map((percent) => percent / 100),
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
