import type { Reason, Verdict } from '../../base/finding';
import type { JsonObject } from '../../base/json/value';
import { writtenIn } from '../../core/policy/expressions';
import type { Host } from '../../core/guards/kind';
import { plainGuards } from '../../core/guards/any-of';
import { roleOfGuard } from '../../core/guards/roles';
import { GUARD_KINDS } from '../../core/guards/registry';
import { REDACTED } from '../../base/secrets/redact';
import type { Policy } from '../../core/policy/policy';
import type { Reading } from '../../core/proposal/types';
import { decideOnce } from '../../engine/check';
import { NO_EVIDENCE, type DecisionRequest, type Stage } from '../../engine/request';
import { before, type PastCall } from '../past-calls/past-call';

export interface Replayed {
	/** What enforcing gave, or would have given. A call in a transcript ran, so it was allowed. */
	was: Verdict;
	verdict: Verdict;
	reasons: Reason[];
	/** The record lacks some of the call's values, so the verdict may be wrong. */
	redacted?: true;
}

const RULE_AREAS = new Set(
	['tool', 'schema', 'argument', 'guard', 'rule', 'approval'].concat(
		GUARD_KINDS.map(({ kind }) => kind),
	),
);

/** Whether a reason follows from the call alone, and so would be found again in its record. */
function isReplayable({ code }: Reason): boolean {
	const needsOriginal = code === 'tool.not-called' || code.startsWith('secrets.');
	return !needsOriginal && RULE_AREAS.has(code.split('.')[0]);
}

/**
 * Decides a past call under another policy, as if that enforced. Undefined if the old decision
 * rested on something that its record does not hold, such as a receipt or a budget,
 * or if a rule of the new policy would.
 */
export async function replay(
	past: PastCall,
	policy: Policy,
	host: Host,
	trusted?: JsonObject,
): Promise<Replayed | undefined> {
	const record = 'record' in past ? past.record : undefined;
	if (record?.reasons?.every(isReplayable) === false) return undefined;
	if (record?.wired) return undefined;
	if (record?.gate === 'protectTools' && needsNode(policy, past.call.name)) return undefined;

	const stages: Stage[] = record
		? ['tool-call', 'prerequisites']
		: ['tool-call', 'evidence', 'prerequisites'];
	const request = requestFor(past, host);
	const lacking = { runs: record !== undefined, trusted: trusted === undefined };
	if (readsAny(policy, past.call.name, lacking)) return undefined;
	const source = { ...request.source, evidence: () => ({ ...request.source.evidence(), trusted }) };
	const [decision] = await decideOnce(policy, [{ ...request, source }], stages);
	const { wouldBe, verdict, reasons } = decision;
	const redacted = record && JSON.stringify(past.call.args).includes(REDACTED);
	const was = record?.wouldBe ?? record?.verdict ?? 'allow';
	return { was, verdict: wouldBe ?? verdict, reasons, ...(redacted && { redacted }) };
}

/** Whether the verdict rests on a tool's effect or roles, which its node told and the policy does not. */
function needsNode(policy: Policy, tool: string): boolean {
	return policy.layers.some((layer) => {
		const entries = layer.entriesFor(tool);
		const guards = [layer.document, ...entries].flatMap((owner) => plainGuards(owner.guards));
		const lacking = {
			effect: layer.statedEffectOf(tool) === undefined,
			recipients: !entries.some(({ roles }) => roles),
		};
		const isByEffect = entries.length === 0 && typeof layer.document.unlistedTools === 'object';
		const isByRole = lacking.recipients && guards.some(roleOfGuard);
		return isByEffect || isByRole || readsAny(layer, tool, lacking);
	});
}

/** Whether an expression about this tool reads what is lacking. */
function readsAny(policy: Policy, tool: string, lacking: Record<string, boolean>): boolean {
	return policy.layers.some((layer) =>
		[layer.document, ...layer.entriesFor(tool)]
			.flatMap(writtenIn)
			.some(({ source }) => [...layer.expression(source).reads].some((name) => lacking[name])),
	);
}

/** A transcript holds no counter-positions, and a record holds no runs either. */
function requestFor(past: PastCall, host: Host): DecisionRequest {
	const reading: Reading = { kind: 'call', proposal: { call: past.call } };
	const request = { callId: '', reading, host, seen: {}, inLoop: true };
	if ('record' in past) {
		const source = { readings: [reading], evidence: () => NO_EVIDENCE };
		return {
			...request,
			source,
			now: Date.parse(past.record.time) || 0,
			presumed: ['counter-position', 'evidence'],
		};
	}
	const transcript = before(past.transcript, past.position);
	const now = past.transcript.runs[past.position].time ?? transcript.runs.at(-1)?.time ?? 0;
	const source = { readings: [reading], evidence: () => ({ transcript }) };
	return { ...request, source, now, presumed: ['counter-position'] };
}
