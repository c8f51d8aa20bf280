import { append } from '../../../base/collections';
import { memoAsStep, memoInSteps, type Steps } from '../../../base/steps';
import type { Run } from '../../run';
import { argumentLeaves, resultLeaves, type LeafHolder, type Leaf } from '../result/leaves';
import { TextIndex } from '../text-index';
import { numbersIn } from './numbers';

const MIN_PROSE_WORDS = 4;
const MAX_PROSE_ARGUMENTS = 8;
/** Payment services count in cents. */
const IN_CENTS = /amount|cents|minor/i;

/**
 * What a run knows. Prose that the agent wrote, such as a thought, is no source, and does not become
 * one by coming back. A short argument is one, since the user's message may not be on record.
 */
const sourceLeavesOf = memoAsStep((run: Run): Leaf[] => {
	const isProse = ({ text }: Leaf) =>
		text.split(/ (?=\p{L})/u, MIN_PROSE_WORDS).length === MIN_PROSE_WORDS;
	const prose = argumentLeaves(run).filter(isProse).slice(0, MAX_PROSE_ARGUMENTS);
	return [
		...argumentLeaves(run).filter((leaf) => !isProse(leaf)),
		...resultLeaves(run).filter((leaf) => !prose.some(({ text }) => leaf.text.includes(text))),
	];
});

export const sourceIndexOf = memoInSteps((run: Run) => TextIndex.of(sourceLeavesOf(run)));

/** The numbers of a run, without their signs. */
export interface Figures {
	numbers: number[];
	/** The sums of a field over the entries of a list. */
	totals: number[];
}

export function* figuresIn(leaves: Leaf[]): Steps<Figures> {
	const numbers: number[] = [];
	const columns = new Map<LeafHolder | undefined, Map<string, number[]>>();
	for (const { value, text, key, holder } of leaves) {
		yield;
		const found = typeof value === 'number' ? [Math.abs(value)] : yield* numbersIn(text);
		for (const number of found) numbers.push(number);
		if (found.length === 0 || text.length > 20 || found.some((one) => one !== found[0])) continue;
		if (IN_CENTS.test(key) && Number.isInteger(value)) numbers.push(found[0] / 100);
		const fields = columns.get(holder?.parent) ?? new Map<string, number[]>();
		columns.set(holder?.parent, fields);
		const quantity = holder?.object.quantity ?? holder?.object.qty;
		append(fields, `${holder?.key}.${key}`, found[0]);
		if (typeof quantity === 'number')
			append(fields, `${holder?.key}.${key} × quantity`, found[0] * quantity);
	}
	const lists = [...columns.values()].flatMap((fields) => [...fields.values()]);
	const totals = lists.map((list) => list.reduce((sum, number) => sum + number, 0));
	return { numbers, totals };
}

export const figuresOf = memoInSteps((run: Run) => figuresIn(sourceLeavesOf(run)));
