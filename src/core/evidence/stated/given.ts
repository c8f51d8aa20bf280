import { memo, once } from '../../../base/collections';
import type { JsonValue } from '../../../base/json/value';
import { lazilyInSteps, withoutPause, type Steps } from '../../../base/steps';
import type { FeedingItem, Surroundings } from '../../run';
import { listLeaves, type Leaf } from '../result/leaves';
import { TextIndex } from '../text-index';
import { Factors } from './factors';
import { figuresIn, type Figures } from './sources';

/**
 * Something that the agent was given beside its runs, such as its prompt or the user's messages.
 * Identifiers need only its index, and amounts only the rest, so each is made at first use.
 */
export interface Given {
	index(): TextIndex<Leaf>;
	figures(): Figures;
	factors(): Factors;
}

function givenOf(value: JsonValue, lazily: typeof lazilyInSteps): Given {
	const leaves = lazily(() => listLeaves(value));
	return {
		index: lazily(() => TextIndex.of(leaves())),
		figures: lazily(() => figuresIn(leaves())),
		factors: lazily(() => factorsIn(leaves())),
	};
}

function* factorsIn(leaves: Leaf[]): Steps<Factors> {
	const factors = new Factors();
	for (const { text } of leaves) {
		factors.read(text);
		yield;
	}
	return factors;
}

/** For a value that nobody keeps, so that a pause would lose what was read of it. */
export function givenInPassing(value: JsonValue): Given {
	return givenOf(value, (make) => once(() => withoutPause(make())));
}

const readAuthored = memo((texts: string[]) => givenOf(texts, lazilyInSteps));
const readInput = memo(({ json }: FeedingItem) => givenOf(json, lazilyInSteps));

/** Each part is read once, however many replies it has fed. */
export function givenAround({ authored, inputs }: Surroundings): Given[] {
	return [readAuthored(authored), ...inputs.map(readInput)];
}
