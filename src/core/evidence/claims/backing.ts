import type { Run } from '../../run';
import { readToolName } from '../tools';
import type { Claim } from './detect';
import { affinity, fits, isMadeFor, speaksOf } from './fit';
import { WORDS } from './grammar';
import { undoneAmong } from './history';
import { shapeOf, shapesGivenTo, runMentions, type Mention } from './mentions';
import type { Scene } from './scene';

/** What the writes on record say about a claim. */
export type Backing =
	| { state: 'backed'; runs: Run[] }
	| { state: 'failed'; run: Run }
	| { state: 'none'; identifier?: string };

export function backingOf(claim: Claim, mentions: Mention[], runs: Run[], scene: Scene): Backing {
	// Where a tool exists for just this, the run of one that may only have read is not enough.
	const hasTool = scene.writeTools.some((tool) => isMadeFor(tool, claim));
	const fitting = runs
		.filter(scene.isWrite)
		.filter((run) => (hasTool && scene.isDoubtful(run) ? speaksOf(run, claim) : fits(run, claim)));
	// An "it has been cancelled" that rests on an earlier turn has to be about what was just asked for.
	const isOld =
		mentions.length === 0 && fitting.length > 0 && fitting.every((run) => run.earlierTurn);
	const subjects = isOld ? scene.requested() : mentions;
	const named = subjects.filter(({ text }) => fitting.some((run) => runMentions(run, text)));
	const stray = subjects.find((mention) => isAnotherRecord(mention, named, fitting));
	if (stray) return { state: 'none', identifier: stray.text };
	if (named.length === 0) return latestOf(closest(fitting, claim), claim, scene);

	const backings = named.map(({ text }) => {
		const own = fitting.filter((run) => runMentions(run, text));
		return latestOf(closest(own, claim), claim, scene);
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
	if (named.some(({ text, clause }) => clause === mention.clause && shapeOf(text) === shape)) {
		return false;
	}
	return fitting.some((run) => shapesGivenTo(run).has(shape));
}

/** With `send_email` and `send_sms` on record, "I've sent the email" is about the first. */
function closest(runs: Run[], claim: Claim): Run[] {
	if (runs.every(({ tool }) => tool === runs[0].tool)) return runs;
	const scores = runs.map(({ tool }) => affinity(tool, claim));
	const best = scores.reduce((one, other) => Math.max(one, other), 0);
	return runs.filter((_run, index) => scores[index] === best);
}

function latestOf(runs: Run[], claim: Claim, scene: Scene): Backing {
	const good = runs.filter(scene.succeeded);
	if (runs.length === 0) return { state: 'none' };
	const undone = new Set(undoneAmong(runs, scene.succeeded));
	const failed = attemptsThatCount(runs, claim).findLast((run) => undone.has(run));
	if (failed && (good.length === 0 || !scene.admitsFailure))
		return { state: 'failed', run: failed };
	return { state: 'backed', runs: good.slice(-1) };
}

/**
 * The latest attempt counts, so a failure followed by a good retry passes. "Done." speaks for each
 * kind of action in this turn, and "all of them" for each attempt.
 */
function attemptsThatCount(runs: Run[], { clauses, verb }: Claim): Run[] {
	const latest = runs.slice(-1);
	const thisTurn = runs.filter((run) => !run.earlierTurn);
	// In "all done", the word is only for emphasis.
	const isTotal = (word: string, at: number, words: string[]) =>
		WORDS.totals.has(word) && words[at + 1] !== 'done';
	if (clauses.some(({ words }) => words.some(isTotal))) return [...thisTurn, ...latest];
	if (verb.kinds.length > 0) return latest;
	const byKind = new Map(thisTurn.map((run) => [readToolName(run.tool).verb?.kinds[0], run]));
	return [...byKind.values(), ...latest];
}
