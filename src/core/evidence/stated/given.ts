import type { JsonValue } from '../../../base/json/value';
import { memoInSteps, type Steps } from '../../../base/steps';
import type { FeedingItem, Surroundings } from '../../run';
import { listLeaves, type Leaf } from '../result/leaves';
import { TextIndex } from '../text-index';
import { Factors } from './factors';
import { figuresIn, type Figures } from './sources';

/** Something that the agent was given beside its runs, such as its prompt or the user's messages. */
export interface Given {
	index: TextIndex<Leaf>;
	figures: Figures;
	factors: Factors;
}

export function* readGiven(value: JsonValue): Steps<Given> {
	const leaves = yield* listLeaves(value);
	const factors = new Factors();
	for (const { text } of leaves) {
		factors.read(text);
		yield;
	}
	return { index: yield* TextIndex.of(leaves), figures: yield* figuresIn(leaves), factors };
}

const readAuthored = memoInSteps((texts: string[]) => readGiven(texts));
const readInput = memoInSteps(({ json }: FeedingItem) => readGiven(json));

/** Each part is read once, however many replies it has fed. */
export function givenAround({ authored, inputs }: Surroundings): Given[] {
	return [readAuthored(authored), ...inputs.map(readInput)];
}
