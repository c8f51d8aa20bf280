import type { Finding } from '../base/finding';
import { assessCounterPosition } from '../core/counter-position';
import { addTo, type Assessment } from '../core/decision';
import { assessCallEvidence, assessReplyEvidence } from '../core/evidence';
import { assessOrigin } from '../core/evidence/origin';
import type { Policy } from '../core/policy/policy';
import { reasons as proposalReasons } from '../core/proposal/reasons';
import type { Proposal, Reply } from '../core/proposal/types';
import { assessToolCall } from '../core/tool-call';
import { decodeCall } from '../core/tool-call/decode';
import { rolesOfCall } from '../core/tool-call/roles';
import { evidenceWithActions, proposalWithAction } from './actions';
import { circumstancesOf } from './circumstances';
import { faultOf } from './faults';
import { acrossLayers } from './layers';
import { assessPrerequisites, uncalledTools } from './prerequisites';
import type { DecisionRequest, Evaluation, Stage } from './request';

/**
 * Runs the given stages on one request. It reads no clock and no store, and never throws:
 * an error is a finding that blocks.
 *
 * @example
 * const { findings } = evaluate(policy, request, STAGES.all);
 */
export function evaluate(
	policy: Policy,
	request: DecisionRequest,
	stages: readonly Stage[],
): Evaluation {
	const { reading, refusal } = request;
	const evaluation = refused(request, refusal);
	try {
		if (policy.layers.length > 1) acrossLayers(evaluation, policy, request, stages, evaluate);
		else if (reading?.kind === 'call') {
			evaluateCall(evaluation, proposalWithAction(reading.proposal), policy, request, stages);
		} else if (reading?.kind === 'reply') {
			evaluateReply(evaluation, reading, policy, request, stages);
		} else if (reading) evaluation.findings.push(reading.finding);
	} catch (error) {
		evaluation.findings.unshift(faultOf(error));
	}
	return evaluation;
}

/** A request that no stage has looked at. It still shows the call, where that could be read. */
export function refused({ reading }: DecisionRequest, why?: Finding): Evaluation {
	const call = reading?.kind === 'call' ? reading.proposal.call : undefined;
	return { findings: why ? [why] : [], checks: [], call };
}

function evaluateCall(
	evaluation: Evaluation,
	proposed: Proposal,
	policy: Policy,
	request: DecisionRequest,
	stages: readonly Stage[],
): void {
	const { host, seen, source, inLoop, wired } = request;
	const made: Partial<Record<Stage, Assessment>> = {};
	let { call } = proposed;

	if (stages.includes('tool-call')) {
		call = (made['tool-call'] = assessToolCall(call, policy, host, {
			action: proposed.action,
			wired,
			around: circumstancesOf(request, source, proposed.action),
		})).call;
	} else if (stages.includes('evidence')) call = decodeCall(call, policy);
	evaluation.call = call;
	addTo(evaluation, made['tool-call']);

	const proposal = call === proposed.call ? proposed : { ...proposed, call };
	if (stages.includes('evidence')) {
		made.evidence = assessCallEvidence(proposal, evidenceContext(policy, request));
		if (policy.document.evidence.origin)
			addTo(made.evidence, tracedOrigin(proposal, policy, request));
		addTo(evaluation, made.evidence);
	}
	// Beside the other stages, the risk tier says whether a counter-position is owed.
	const isOwed = stages.length === 1 || policy.riskOf(call.name) !== 'low';
	const isOffered = !inLoop && proposal.counterPosition !== undefined;
	if (stages.includes('counter-position') && (isOwed || isOffered)) {
		made['counter-position'] = assessCounterPosition(proposal, seen);
		addTo(evaluation, made['counter-position']);
	}
	if (stages.includes('prerequisites')) {
		addTo(evaluation, assessPrerequisites(proposal, policy, request, made));
	}
}

function evaluateReply(
	evaluation: Evaluation,
	reply: Reply,
	policy: Policy,
	request: DecisionRequest,
	stages: readonly Stage[],
): void {
	const { source, acceptsReplies } = request;
	const uncalled = stages.includes('prerequisites') ? uncalledTools(policy, source) : [];
	evaluation.findings.push(...uncalled);
	if (stages.includes('evidence')) {
		addTo(evaluation, assessReplyEvidence(reply, evidenceContext(policy, request)));
	} else if (uncalled.length === 0 && !acceptsReplies) {
		const message =
			'The item proposes no call. If plain replies are expected, set On No Call to route them.';
		evaluation.findings.push(proposalReasons.finding('proposal.missing', message));
	}
}

function evidenceContext(policy: Policy, { now, source }: DecisionRequest) {
	return {
		policy,
		now,
		surroundings: source.surroundings,
		...evidenceWithActions(source.evidence()),
	};
}

function tracedOrigin(proposal: Proposal, policy: Policy, request: DecisionRequest): Assessment {
	const roles = rolesOfCall(proposal.call, policy, proposal.action);
	return assessOrigin(proposal, {
		...evidenceContext(policy, request),
		roles,
		inLoop: request.inLoop,
	});
}
