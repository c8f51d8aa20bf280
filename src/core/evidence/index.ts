import type { JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';
import type { Assessment } from '../decision';
import { reasons as proposalReasons } from '../proposal/reasons';
import type { Proposal, Reply } from '../proposal/types';
import { checkAssumption, checkMustCall } from './called';
import { checkClaims } from './claims';
import { checkGrounded } from './grounding';
import { Inquiry, type EvidenceContext } from './inquiry';
import { reasons } from './reasons';
import { checkRequirement } from './requires';
import { checkRuntimeText } from './runtime-text';
import { checkSources } from './sources';
import { checkValues } from './stated';
import { select } from './values';

export type { EvidenceContext };
export { runSucceeded } from './outcome';

/** Applies the `evidence` rules of the proposed tool to the recorded runs. */
export function assessCallEvidence(proposal: Proposal, context: EvidenceContext): Assessment {
	const inquiry = new Inquiry(context);
	const { name, args } = proposal.call;
	const entries = context.policy.entriesFor(name);
	// Such a call has no rules to meet here, and would go on to the user as the reply.
	if (proposal.markup && entries.length === 0) {
		const message = `The output is the text of a call to ${quote(name)}, which never ran. If it is a proposal, name the tool in the policy.`;
		inquiry.report(proposalReasons.finding('proposal.leaked', message));
	}
	for (const { evidence } of entries) {
		for (const rule of evidence?.requires ?? []) checkRequirement(inquiry, args, rule);
		if (evidence?.grounded) checkGrounded(inquiry, args, evidence.grounded);
		for (const { path, value } of (evidence?.claims ?? []).flatMap((one) => select(one, args))) {
			if (value !== undefined) checkClaims(inquiry, value, path);
		}
	}
	if (proposal.message?.length) checkMessage(inquiry, proposal.message);
	checkAssumption(inquiry, proposal.counterPosition);
	return inquiry.conclude();
}

/** Checks what a reply, or the part of a message at `path`, says has happened. */
function checkStatements(inquiry: Inquiry, output: JsonValue, path?: string): void {
	const { evidence } = inquiry.policy.document;
	if (evidence.checkClaims) {
		checkClaims(inquiry, output, path);
		checkRuntimeText(inquiry, output);
	}
	if (evidence.checkValues) checkValues(inquiry, output, path);
}

/** Checks the message that a call sends, as a reply is checked. */
function checkMessage(inquiry: Inquiry, texts: NonNullable<Proposal['message']>): void {
	for (const { path, output } of texts) checkStatements(inquiry, output, path);
	// A subject needs no sources of its own.
	const outputs = texts.map(({ output }) => output);
	const isProse = outputs.every((output) => typeof output === 'string');
	checkSources(inquiry, isProse ? outputs.join('\n') : outputs[outputs.length - 1]);
}

/** Checks a reply against the recorded runs. */
export function assessReplyEvidence(reply: Reply, context: EvidenceContext): Assessment {
	const inquiry = new Inquiry(context);
	checkMustCall(inquiry, context.policy.document.mustCall ?? []);
	checkStatements(inquiry, reply.output);
	checkSources(inquiry, reply.output);
	if (reply.output === null) {
		const message =
			"The item has no output to check. Name the field that holds the agent's output.";
		inquiry.report(reasons.finding('evidence.no-output', message), {
			description: "The agent's output",
		});
	}
	return inquiry.conclude();
}
