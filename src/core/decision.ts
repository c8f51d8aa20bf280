import type { MissingEvidence, RunReference } from './run';
import { distinctFindings, type Finding, type Reason, type Verdict } from '../base/finding';
import type { Call } from './proposal/types';

export type Mode = 'enforce' | 'log-only';

export type GateName =
	| 'enforceToolCall'
	| 'requireCounterPosition'
	| 'evidenceGate'
	| 'approvalCheckpoint'
	| 'protectTools'
	| 'library';

/** What an optional model judge said. */
export interface Judgement {
	verdict: Verdict;
	reasoning: string;
	tokens?: { input: number; output: number };
}

/** A check that the policy asks for and that could not be made. It changes no verdict. */
export interface Unchecked {
	check: string;
	/** The argument that it concerns. Absent for a reply. */
	path?: string;
	message: string;
}

/** What a gate's checks found about one call or reply. */
export interface Assessment {
	findings: Finding[];
	/** The findings of a log-only policy beside an enforcing one. */
	watched?: Finding[];
	/** The checks that were really made. A receipt with none satisfies no risk tier. */
	checks: string[];
	evidence?: RunReference[];
	missing?: MissingEvidence[];
	unchecked?: Unchecked[];
	judge?: Judgement;
}

export interface Decision {
	verdict: Verdict;
	/** False in log-only mode, where `verdict` is always `allow`. */
	enforced: boolean;
	/** Where a policy is log-only, the verdict that enforcing it would have given. */
	wouldBe?: Verdict;
	reasons: Reason[];
	/** How many people must approve the call, where that is more than one. */
	approvers?: number;
	call?: Call;
	/** For the agent. Present unless the verdict is `allow`. */
	feedback?: string;
	evidence?: RunReference[];
	missing?: MissingEvidence[];
	unchecked?: Unchecked[];
	judge?: Judgement;
}

const STRICTNESS: Record<Verdict, number> = { allow: 0, review: 1, abstain: 2, block: 3 };
const MAX_FEEDBACK_POINTS = 8;
const NEEDS_REVIEW = 'The call has not run: a person must review it first.';
/** A list of thousands of bad elements must not become thousands of reasons. */
const MAX_REASONS_PER_CODE = 20;

export function stricter<V extends Verdict>(one: V, other: V): V {
	return STRICTNESS[other] > STRICTNESS[one] ? other : one;
}

export function verdictOf(findings: readonly Finding[]): Verdict {
	let verdict: Verdict = 'allow';
	for (const finding of findings) verdict = stricter<Verdict>(verdict, finding.verdict);
	return verdict;
}

export function addTo(whole: Assessment, part: Assessment | undefined): void {
	if (!part) return;
	for (const finding of part.findings) whole.findings.push(finding);
	for (const check of part.checks) whole.checks.push(check);
	if (part.evidence) whole.evidence = [...new Set([...(whole.evidence ?? []), ...part.evidence])];
	if (part.missing) whole.missing = [...(whole.missing ?? []), ...part.missing];
	if (part.unchecked) whole.unchecked = [...(whole.unchecked ?? []), ...part.unchecked];
}

/** Turns an assessment into a decision: the strictest reason wins, and all are listed. */
export function decide(assessment: Assessment, call: Call | undefined, mode: Mode): Decision {
	const findings = distinct(assessment.findings);
	const verdict = verdictOf(findings);
	const reasons = findings.map(reasonOf);
	const decision: Decision =
		mode === 'enforce'
			? { verdict, enforced: true, reasons }
			: { verdict: 'allow', enforced: false, wouldBe: verdict, reasons };
	if (assessment.watched?.length) {
		const watched = distinct(assessment.watched);
		reasons.push(...watched.map((found) => ({ ...reasonOf(found), logOnly: true as const })));
		if (stricter(verdict, verdictOf(watched)) !== verdict) decision.wouldBe = verdictOf(watched);
	}
	if (call) decision.call = call;
	if (decision.verdict !== 'allow') decision.feedback = feedbackFor(findings, verdict, !!call);
	if (assessment.evidence?.length) decision.evidence = assessment.evidence;
	if (assessment.missing?.length) decision.missing = assessment.missing;
	if (assessment.unchecked?.length) decision.unchecked = assessment.unchecked;
	if (assessment.judge) decision.judge = assessment.judge;
	return decision;
}

function reasonOf({ code, path, message, rule, passage, shared }: Finding): Reason {
	const reason: Reason = path === undefined ? { code, message } : { code, path, message };
	if (rule !== undefined) reason.rule = rule;
	if (passage) reason.passage = passage;
	if (shared) reason.shared = shared;
	return reason;
}

/** Strictest first, so that the first reason explains the verdict. */
function distinct(findings: Finding[]): Finding[] {
	if (findings.length < 2) return findings;
	const sorted = findings.toSorted((a, b) => STRICTNESS[b.verdict] - STRICTNESS[a.verdict]);
	return distinctFindings(sorted, MAX_REASONS_PER_CODE);
}

function feedbackFor(findings: Finding[], verdict: Verdict, isCall: boolean): string {
	const points = verdict === 'review' ? [NEEDS_REVIEW] : isCall ? ['The call was not run.'] : [];
	for (const { feedback, verdict: own } of findings) {
		// "A person will review it" would be untrue of a call that is also blocked.
		if (own === 'review' && verdict !== 'review') continue;
		if (points.length < MAX_FEEDBACK_POINTS && !points.includes(feedback)) points.push(feedback);
	}
	return points.join(' ').trim();
}
