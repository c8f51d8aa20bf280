import type { Finding } from '../../base/finding';
import { changesBetween, type Change } from '../../base/json/changes';
import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject } from '../../base/json/value';
import type { Action } from '../../core/action';
import type { Host } from '../../core/guards/kind';
import type { Policy } from '../../core/policy/policy';
import { DEFAULT_MAX_BYTES } from '../../core/proposal';
import type { Call } from '../../core/proposal/types';
import type { RunReference } from '../../core/run';
import type { Ledger } from '../../store/store';
import { assessAll } from '../assess';
import { chargesFor } from '../charges';
import { loadPolicy } from '../load-policy';
import type { DecisionRequest, Stage } from '../request';
import { approversFor } from './approvers';
import { editedAction } from './edited-action';
import { asHeld } from './held-facts';
import type { Review } from './review';

/** What checking an edit needs beside the offer. */
export interface EditContext {
	host: Host;
	ledger: Pick<Ledger, 'runs'>;
	/**
	 * What a node would do with other arguments, or undefined where that cannot be told from here.
	 * A rejection says what is wrong with them.
	 */
	resolve?(review: Review, args: JsonObject): Promise<Action | undefined>;
}

/** A reviewer's version of a call, checked again. */
export interface Edit {
	call: Call;
	action?: Action;
	changes: Change[];
	checks: string[];
	evidence: RunReference[];
	/** Why it cannot be approved. */
	refusals: Finding[];
	/** Why it would need a review, which the reviewer is giving it. */
	doubts: Finding[];
	/** How many people must approve it, where that is more than one. */
	approvers?: number;
}

/** Reads the arguments that a reviewer typed, or says what is wrong with them. */
export function readArguments(text: string): JsonObject | string {
	// Room for the indentation and the escapes that the page adds.
	if (text.length > 8 * DEFAULT_MAX_BYTES) return 'The arguments are too long.';
	const json = parseJson(text.trim());
	if ('problem' in json) return `The arguments cannot be read as JSON: ${json.detail}.`;
	return isObject(json.value) ? json.value : 'The arguments must be an object, written in { }.';
}

/**
 * Checks new arguments for an offered call by its schema, guards, rules and evidence rules.
 * Evidence is as old as it was at `offeredAt`, so that an edit is not refused for the wait alone.
 */
export async function checkEdit(
	review: Review,
	args: JsonObject,
	{ host, ledger, resolve }: EditContext,
): Promise<Edit> {
	const { offer, offeredAt } = review;
	const { call: proposed, reasons: known } = offer.decision;
	const { action, refusal } = await editedAction(review, args, resolve);
	const requestFor = (call: Call) =>
		asHeld(review, { call, counterPosition: offer.counterPosition, action }, host);
	const check = async (request: DecisionRequest, stage: Stage, by: Policy) =>
		(await assessAll(by, [request], [stage], ledger))[0];

	const policy = await loadPolicy(offer.policy);
	const edited = { ...proposed, args };
	const checked = await check(requestFor(edited), 'tool-call', policy);
	// Limits are counted at release. Here they only say whether they can read the arguments.
	chargesFor([checked], policy, { workflowId: '', executionId: '' });

	const { call = edited, findings, checks } = checked.evaluation;
	if (refusal) findings.unshift(refusal);
	const evidence: RunReference[] = [];
	for (const { policy: source, conversation, surroundings, ...basis } of offer.bases) {
		const request = requestFor(call);
		request.source = {
			...request.source,
			evidence: () => basis,
			surroundings: () => surroundings,
			conversation: conversation && { ...conversation, until: offeredAt },
		};
		const { evaluation: found } = await check(request, 'evidence', await loadPolicy(source));
		findings.push(...found.findings);
		checks.push(...found.checks);
		evidence.push(...(found.evidence ?? []));
	}

	// A gap in the evidence is the reviewer's to accept only if it is one that they were asked about.
	const wasAsked = ({ code, path }: Finding) =>
		known.some((one) => one.code === code && one.path === path);
	// A value that stands in no untrusted text is the reviewer's own.
	const isTyped = ({ code, passage }: Finding) => code === 'origin.untrusted' && !passage;
	const refuses = (finding: Finding) =>
		finding.verdict === 'block' ||
		(finding.verdict === 'abstain' && !wasAsked(finding) && !isTyped(finding));
	return {
		call,
		action,
		changes: changesBetween(proposed.args, call.args),
		checks,
		evidence,
		refusals: findings.filter(refuses),
		doubts: findings.filter((finding) => !refuses(finding)),
		approvers: approversFor(findings, policy, call.name),
	};
}
