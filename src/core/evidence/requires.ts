import { setOwn, type JsonObject, type JsonValue } from '../../base/json/value';
import { matchesName } from '../../base/name-pattern';
import { checkComparison } from './compare';
import { isAbsent, reportAbsent } from './grounding';
import { show, type Inquiry } from './inquiry';
import { describeFailure, resultFits, runSucceeded } from './outcome';
import type { Requirement } from '../policy/evidence';
import { reasons } from './reasons';
import { contentOf } from './result/content';
import type { MissingEvidence, Run } from '../run';
import { runsThatMayHold } from './run-finder';
import { sameValue, select } from './values';

/** Checks that an earlier run, such as a lookup of the same record, succeeded and permits the call. */
export function checkRequirement(inquiry: Inquiry, args: JsonObject, rule: Requirement): void {
	const pairs = Object.entries(rule.same ?? {}).map(([ours, theirs]) => ({
		theirs,
		selected: select(ours, args),
	}));
	const absent = pairs.flatMap(({ selected }) => selected).find(isAbsent);
	if (absent) return reportAbsent(inquiry, absent.path);
	if (pairs.some(({ selected }) => selected.length === 0)) return;

	// With `[*]` in `same`, each element of the list needs a run of its own.
	const count = Math.max(1, ...pairs.map(({ selected }) => selected.length));
	inquiry.made('requires');
	for (let index = 0; index < count && !inquiry.isSettled; index++) {
		const wanted: JsonObject = {};
		for (const { theirs, selected } of pairs) {
			setOwn(wanted, theirs, (selected[index] ?? selected[0]).value ?? null);
		}
		const run = usableRun(inquiry, rule, wanted);
		if (!run) continue;
		const result = contentOf(run).value;
		if (rule.result && !resultFits(rule.result, result)) {
			const message = `What ${run.tool} returned does not fit the result that the rule requires.`;
			inquiry.report(reasons.finding('evidence.result-mismatch', message));
		}
		for (const comparison of rule.compare ?? []) {
			checkComparison(inquiry, comparison, { run, args, element: { index, count } });
		}
	}
}

/** The latest matching run counts, since it shows the record as it now is. */
function usableRun(
	inquiry: Inquiry,
	{ tool, maxAgeSeconds }: Requirement,
	wanted: JsonObject,
): Run | undefined {
	const entries = Object.entries(wanted);
	const { runs } = inquiry.transcript;
	const key = entries[0]?.[1] ?? null;
	const run = (typeof key === 'object' ? runs : runsThatMayHold(runs, key)).findLast(
		(one) =>
			matchesName(tool, one.tool) && entries.every(([path, value]) => wasGiven(one, path, value)),
	);
	const refuse = (code: Parameters<typeof reasons.finding>[0], problem: string) => {
		const missing = runToFetch(tool, wanted);
		const call = describeRun(tool, wanted);
		const message = `This call needs a successful run of ${call}, and ${problem}.`;
		const feedback = `Call ${call}, and propose this call again once that has succeeded.`;
		inquiry.report(reasons.finding(code, message, { feedback }), missing);
		return undefined;
	};
	if (!run) return refuse('evidence.run-missing', 'none is on record');
	inquiry.relyOn(run);
	if (!runSucceeded(run, inquiry.policy)) {
		return refuse('evidence.run-failed', `the latest one ${describeFailure(run, inquiry.policy)}`);
	}
	const staleness = maxAgeSeconds && stalenessOf(run, maxAgeSeconds, inquiry.context.now);
	return staleness ? refuse('evidence.stale', staleness) : run;
}

function wasGiven(run: Run, path: string, value: JsonValue): boolean {
	// Version 3 of n8n's agent drops an argument named `id` from its steps, so the record's id stands in.
	const isDropped = path === 'id' && !Object.hasOwn(run.args, 'id');
	const holders = isDropped ? [contentOf(run).value].flat() : [run.args];
	return (
		holders.length === 1 &&
		select(path, holders[0]).some((theirs) => sameValue(theirs.value, value))
	);
}

/** A run without a time is fresh if it belongs to the turn that is being checked. */
function stalenessOf(run: Run, maxAgeSeconds: number, now: number): string | undefined {
	if (run.time === undefined) {
		return run.earlierTurn ? 'the latest one is from an earlier turn and has no time' : undefined;
	}
	const age = (now - run.time) / 1000;
	if (age <= maxAgeSeconds) return undefined;
	return `the latest one is ${Math.ceil(age)} seconds old, where ${maxAgeSeconds} are permitted`;
}

export function describeRun(tool: string, args: JsonObject): string {
	return Object.keys(args).length > 0 ? `${tool} with ${show(args)}` : tool;
}

export function runToFetch(tool: string, args: JsonObject = {}): MissingEvidence {
	const description = `A successful run of ${describeRun(tool, args)}`;
	return Object.keys(args).length > 0 ? { description, tool, args } : { description, tool };
}
