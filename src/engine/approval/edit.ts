import { assessCallEvidence } from '../../core/evidence';
import type { RunReference } from '../../core/run';
import type { Finding } from '../../base/finding';
import type { Host } from '../../core/guards/kind';
import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject } from '../../base/json/value';
import { applyLimits } from '../../core/limits';
import type { Budgets } from '../../core/limits/charge';
import { loadPolicy } from '../load-policy';
import { DEFAULT_MAX_BYTES } from '../../core/proposal';
import type { Call } from '../../core/proposal/types';
import { assessToolCall } from '../../core/tool-call';
import { changesBetween, type Change } from '../../base/json/changes';
import type { Offer } from './offer';

/** Limits are counted at release. Here they only say whether they can read the arguments. */
const UNCOUNTED: Budgets = { charge: async (calls) => calls.map(() => undefined) };

/** A reviewer's version of a call, checked again. */
export interface Edit {
	call: Call;
	changes: Change[];
	checks: string[];
	evidence: RunReference[];
	/** Why it cannot be approved. */
	refusals: Finding[];
	/** Why it would need a review, which the reviewer is giving it. */
	doubts: Finding[];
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
 * Checks new arguments for an offered call by its schema, guards and evidence rules.
 * Evidence is as old as it was at `offeredAt`, so that an edit is not refused for the wait alone.
 */
export async function checkEdit(
	offer: Offer,
	args: JsonObject,
	host: Host,
	offeredAt: number,
): Promise<Edit> {
	const { call: proposed, reasons: known } = offer.decision;
	const policy = await loadPolicy(offer.policy);
	const assessment = assessToolCall({ ...proposed, args }, policy, host);
	await applyLimits(
		[assessment],
		policy,
		UNCOUNTED,
		{ workflowId: '', executionId: '' },
		offeredAt,
	);

	const { call, findings, checks } = assessment;
	const evidence: RunReference[] = [];
	for (const basis of offer.bases) {
		const context = { ...basis, policy: await loadPolicy(basis.policy), now: offeredAt };
		const found = assessCallEvidence({ call, counterPosition: offer.counterPosition }, context);
		findings.push(...found.findings);
		checks.push(...found.checks);
		evidence.push(...(found.evidence ?? []));
	}

	// A gap in the evidence is the reviewer's to accept only if it is one that they were asked about.
	const refuses = ({ verdict, code, path }: Finding) =>
		verdict === 'block' ||
		(verdict === 'abstain' && !known.some((one) => one.code === code && one.path === path));
	return {
		call,
		changes: changesBetween(proposed.args, call.args),
		checks,
		evidence,
		refusals: findings.filter(refuses),
		doubts: findings.filter((finding) => !refuses(finding)),
	};
}
