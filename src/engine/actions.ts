import { guessAction } from '../catalogue';
import type { Proposal } from '../core/proposal/types';
import type { Run } from '../core/run';
import type { Evidence } from './request';

// Core reads only actions. What comes without a node gets the catalogue's guess here.

export function proposalWithAction(proposal: Proposal): Proposal {
	if (proposal.action) return proposal;
	const { call, reason, counterPosition, markup, message } = proposal;
	// A spread that adds a key is slow, and this runs for every call.
	const action = guessAction(call.name, call.args);
	return { call, reason, counterPosition, markup, message, action } satisfies Record<
		keyof Proposal,
		unknown
	>;
}

/** The checks keep their indexes by identity, so each run and each list is completed once. */
const completedRuns = new WeakMap<Run, Run>();
const completedLists = new WeakMap<Run[], Run[]>();

export function runWithAction(run: Run): Run {
	if (run.action) return run;
	const completed = completedRuns.get(run) ?? { ...run, action: guessAction(run.tool, run.args) };
	completedRuns.set(run, completed);
	return completed;
}

/** Spares later decisions a pass over runs that all come from `runWithAction`. */
export function asCompleted(runs: Run[]): Run[] {
	completedLists.set(runs, runs);
	return runs;
}

export function evidenceWithActions(evidence: Evidence): Evidence {
	const { transcript } = evidence;
	if (!('runs' in transcript) || transcript.runs.length === 0) return evidence;
	let runs = completedLists.get(transcript.runs);
	if (runs?.length !== transcript.runs.length) {
		completedLists.set(transcript.runs, (runs = transcript.runs.map(runWithAction)));
	}
	return { ...evidence, transcript: { ...transcript, runs } };
}
