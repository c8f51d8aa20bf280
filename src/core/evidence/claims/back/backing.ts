import type { Run } from '../../../run';
import { traitsOf, type Claim, type Mention } from '../claim';
import { affinity, fits, hasToolFor, speaksOf } from './fit';
import { undoneAmong } from './history';
import { runMentions, shapeOf, shapesGivenTo } from './mentions';
import type { Scene } from './scene';
import { workOf } from './work';

/** What the writes on record say about a claim. */
export type Backing =
	| { state: 'backed'; runs: Run[] }
	| { state: 'failed'; run: Run }
	| { state: 'none'; identifier?: string };

export function backingOf(claim: Claim, runs: Run[], scene: Scene): Backing {
	// Where a tool exists for just this, the run of one that may only have read is not enough.
	const hasTool = hasToolFor(claim, scene);
	const fitting = runs
		.filter(scene.isWrite)
		.filter((run) => (hasTool && scene.isDoubtful(run) ? speaksOf(run, claim) : fits(run, claim)));
	// An "it has been cancelled" that rests on an earlier turn has to be about what was just asked for.
	const isOld =
		claim.mentions.length === 0 && fitting.length > 0 && fitting.every((run) => run.earlierTurn);
	const subjects = isOld ? scene.told().mentions : claim.mentions;
	const named = subjects.filter(({ text }) => fitting.some((run) => runMentions(run, text)));
	const stray = subjects.find((mention) => isAnotherRecord(mention, named, fitting));
	if (stray) return { state: 'none', identifier: stray.text };
	if (named.length === 0) return latestOf(fitting, claim, scene);

	const backings = named.map(({ text }) => {
		const own = fitting.filter((run) => runMentions(run, text));
		return latestOf(own, claim, scene);
	});
	const backers = backings.flatMap((backing) => (backing.state === 'backed' ? backing.runs : []));
	return backings.find(({ state }) => state !== 'backed') ?? { state: 'backed', runs: backers };
}

/**
 * "B2 has been cancelled", when the write was given A1. In "moved from A1 to B2", one of the two is
 * enough.
 */
function isAnotherRecord(mention: Mention, named: Mention[], fitting: Run[]): boolean {
	if (named.includes(mention)) return false;
	const shape = shapeOf(mention.text);
	if (named.some(({ text, part }) => part === mention.part && shapeOf(text) === shape))
		return false;
	return fitting.some((run) => shapesGivenTo(run).has(shape));
}

function latestOf(fitting: Run[], claim: Claim, scene: Scene): Backing {
	// A failure of an earlier turn has been dealt with by what worked in this one.
	const hasWorked = fitting.some((run) => !run.earlierTurn && scene.succeeded(run));
	const current = fitting.filter((run) => !hasWorked || !run.earlierTurn || scene.succeeded(run));
	const runs = closest(current, claim);
	if (runs.length === 0) return { state: 'none' };
	const good = runs.filter(scene.succeeded);
	const undone = new Set(undoneAmong(runs, scene.succeeded));
	const failed = attemptsThatCount(runs, claim).findLast((run) => undone.has(run));
	const isOwnedUp = scene.admitsFailure && good.length > 0;
	return failed && !isOwnedUp
		? { state: 'failed', run: failed }
		: { state: 'backed', runs: good.slice(-1) };
}

/** With `send_email` and `send_sms` on record, "I've sent the email" is about the first. */
function closest(runs: Run[], claim: Claim): Run[] {
	const scores = runs.map((run) => {
		const work = workOf(run);
		return affinity(work, claim) + (work.deeds.includes(claim.deed) ? 1 : 0);
	});
	const best = scores.reduce((one, other) => Math.max(one, other), 0);
	return runs.filter((_run, index) => scores[index] === best);
}

/**
 * The latest attempt counts, so a failure followed by a good retry passes. "Done." speaks for each
 * kind of action in this turn, and "all of them" for each attempt.
 */
function attemptsThatCount(runs: Run[], { isTotal, deed, things }: Claim): Run[] {
	const latest = runs.slice(-1);
	const thisTurn = runs.filter((run) => !run.earlierTurn);
	if (isTotal) return [...thisTurn, ...latest];
	if (deed !== 'do' || things.length > 0) return latest;
	const kindOf = (run: Run) => workOf(run).deeds.flatMap((one) => traitsOf(one).kinds)[0];
	return [...new Map(thisTurn.map((run) => [kindOf(run), run])).values(), ...latest];
}
