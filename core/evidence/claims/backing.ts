import { argumentLeaves } from '../result/leaves';
import type { Run } from '../run';
import { isIdentifierArgument } from '../identifiers';
import { memo } from '../collections';
import type { Claim } from './detect';
import { affinity, fits } from './fit';
import { WORDS } from './grammar';
import { shapeOf, shapesGivenTo, touches, type Mention } from './mentions';

/** What the writes on record say about a claim. */
export type Backing =
	| { state: 'backed'; runs: Run[] }
	| { state: 'failed'; run: Run }
	| { state: 'none'; identifier?: string };

export interface Writes {
	/** Oldest first. */
	all: Run[];
	succeeded(run: Run): boolean;
	/** The text owns up to a failure, so a claim in it is about what went well. */
	admitsFailure: boolean;
}

export function backingOf(claim: Claim, mentions: Mention[], writes: Writes): Backing {
	const fitting = writes.all.filter((run) => fits(run, claim));
	const named = mentions.filter(({ text }) => fitting.some((run) => touches(run, text)));
	const stray = mentions.find((mention) => isAnotherRecord(mention, named, fitting));
	if (stray) return { state: 'none', identifier: stray.text };
	if (named.length === 0) return latestOf(closest(fitting, claim), claim, writes);

	const backings = named.map(({ text }) => {
		const runs = fitting.filter((run) => touches(run, text));
		return latestOf(closest(runs, claim), claim, writes);
	});
	const runs = backings.flatMap((backing) => (backing.state === 'backed' ? backing.runs : []));
	return backings.find(({ state }) => state !== 'backed') ?? { state: 'backed', runs };
}

/**
 * "B2 has been cancelled", when the write was given A1. In "moved from A1 to B2", one of the two is
 * enough.
 */
function isAnotherRecord(mention: Mention, named: Mention[], fitting: Run[]): boolean {
	if (named.includes(mention)) return false;
	const shape = shapeOf(mention.text);
	if (named.some(({ text, clause }) => clause === mention.clause && shapeOf(text) === shape)) {
		return false;
	}
	return fitting.some((run) => shapesGivenTo(run).has(shape));
}

/** With `send_email` and `send_sms` on record, "I've sent the email" is about the first. */
function closest(runs: Run[], claim: Claim): Run[] {
	const scores = runs.map(({ tool }) => affinity(tool, claim));
	const best = scores.reduce((one, other) => Math.max(one, other), 0);
	return runs.filter((_run, index) => scores[index] === best);
}

/** The latest attempt counts, so a failure followed by a good retry passes. */
function latestOf(runs: Run[], claim: Claim, writes: Writes): Backing {
	const good = runs.filter(writes.succeeded);
	const latest = runs.at(-1);
	if (!latest) return { state: 'none' };
	const done = new Set(good.map(targetOf));
	const isUndone = (run: Run) => !writes.succeeded(run) && !done.has(targetOf(run));
	const isOfAll = claim.clauses.some(({ words }) => words.some((word) => WORDS.totals.has(word)));
	const thisTurn = isOfAll ? runs.filter((run) => !run.earlierTurn) : [];
	const failed = [...thisTurn, latest].findLast(isUndone);
	if (failed && (good.length === 0 || !writes.admitsFailure))
		return { state: 'failed', run: failed };
	return { state: 'backed', runs: good.slice(-1) };
}

/** The tool and the record that a run acted on. Without identifiers, all of its arguments. */
const targetOf = memo((run: Run) => {
	const leaves = argumentLeaves(run);
	const identifier = leaves.find(({ key, value }) => isIdentifierArgument(key, value));
	return JSON.stringify([run.tool, (identifier ? [identifier] : leaves).map(({ text }) => text)]);
});
