import type { JsonObject, JsonValue } from '../../base/json/value';
import type { Effect } from '../action';

/** A successful run, as an expression sees it. */
export interface RuleRun {
	tool: string;
	args: JsonObject;
	result: JsonValue;
	/** Absent where its source does not know. */
	time?: Date;
}

/** What the expressions about one call can read. The functions may throw `Unevaluable`. */
export interface Facts {
	tool: string;
	effect: Effect;
	args: JsonObject;
	/** In milliseconds since 1970. */
	now: number;
	timeZone: string;
	trusted(): JsonObject;
	/** Oldest first. */
	runs(): readonly RuleRun[];
	/** The values of the parameters that hold email addresses. */
	recipients(): JsonValue[];
	/** The addresses in a text such as `Ada <ada@example.com>, bo@example.com`. */
	addressesIn(text: string): string[];
	/** The work that these expressions have done so far. */
	steps: number;
}

/** Why an expression has no value. The feedback is for the agent, where it can mend the cause. */
export class Unevaluable extends Error {
	constructor(
		message: string,
		readonly feedback?: string,
	) {
		super(message);
	}
}

/** A compiled expression. */
export interface Expression {
	/** The variables that it reads. `last` reads `runs`. */
	reads: ReadonlySet<string>;
	/** The paths of the arguments that it names. An empty one stands for all. */
	paths: readonly string[];
	/** `locals` are the values of the further names that it was compiled with. */
	evaluate(facts: Facts, locals?: Record<string, JsonValue>): unknown;
}
