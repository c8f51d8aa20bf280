import type { JsonObject } from '../../../base/json/value';
import type { ValueTally } from '../tally';

/** A rule is drafted if this share of the past calls bears it out. The rest are worth stopping. */
export const MOST_CALLS = 0.9;

/** Drafts one kind of guard from the texts of one argument. */
export interface Learner {
	/** How many distinct facts are worth keeping. */
	capacity: number;
	/** What a text shows, such as its host. Undefined if it is not of this kind. */
	read(text: string, key: string): string[] | undefined;
	/** The guard without its `argument`, if the facts bear one out. `note` tells the person. */
	draft(facts: ValueTally, note: (text: string) => void): Promise<JsonObject | undefined>;
}

export function distinct(values: string[]): string[] {
	return [...new Set(values)].sort();
}
