import type { Finding } from '../base/finding';
import { newId } from '../base/id';
import { redactText } from '../base/secrets/redact';
import { clip } from '../base/text';
import type { Action } from '../core/action';
import type { Policy } from '../core/policy/policy';
import { RECORD_VERSION, type Approver, type AuditRecord, type RecordOrigin } from '../core/record';
import type { Books, Ledger, Pause } from '../store/store';
import type { Answer } from './approval/form';
import type { Review } from './approval/review';
import { loadPolicy } from './load-policy';
import { reasons } from './reasons';
import type { Case } from './request';

export const MAX_REASON_LENGTH = 500;

export interface PauseOrder {
	paused: boolean;
	/** Absent for the whole store. */
	workflow?: { id: string; name: string };
	by: Approver;
	reason?: string;
	/** The node that gives the order, if one does. */
	origin?: Pick<RecordOrigin, 'executionId' | 'node'>;
}

/**
 * Stops or restarts all writes, and records who did and why. Every release takes the same lock,
 * so none follows a pause that has returned. Answers the record, and the pauses now in force.
 */
export function setPause(ledger: Ledger, { paused, workflow, by, reason, origin }: PauseOrder) {
	const time = new Date().toISOString();
	const comment = reason?.trim() ? clip(redactText(reason.trim()), MAX_REASON_LENGTH) : undefined;
	const kind = paused ? 'pause' : 'resume';
	const record: AuditRecord = {
		version: RECORD_VERSION,
		id: newId(),
		time,
		kind,
		workflow,
		...origin,
		approver: by,
		comment,
	};
	const pause = { workflowId: workflow?.id, time, by, reason: comment };
	return ledger.transaction(async (books) => {
		await books.setPause(workflow?.id, paused ? pause : undefined);
		await books.commit({ records: [record] });
		return { record, pauses: await books.pauses() };
	});
}

export function pausedFinding({ workflowId, time, by, reason }: Pause): Finding {
	const what = workflowId === undefined ? 'all writes' : "this workflow's writes";
	return reasons.finding(
		'gate.paused',
		`${by.name} paused ${what} at ${time}${reason ? `: ${reason}` : '.'}`,
	);
}

/** A read goes on only if a policy or the node itself says that it is one, and none says otherwise. */
function surelyReads(policy: Policy, tool: string, action: Action | undefined): boolean {
	const effects = policy.layers
		.filter((layer) => ['policy', 'node'].includes(layer.basisOfEffect(tool, action)))
		.map((layer) => layer.effectOf(tool, action));
	return effects.length > 0 && effects.every((effect) => effect === 'read');
}

/** Blocks each case that may write, and all that run together with it. Answers whether there was one. */
export function stopWrites(cases: readonly Case[], policy: Policy, pause: Pause): boolean {
	const writes = new Set(
		cases.filter(({ request: { reading } }) => {
			if (reading?.kind !== 'call') return reading?.kind !== 'reply';
			return !surelyReads(policy, reading.proposal.call.name, reading.proposal.action);
		}),
	);
	const groups = new Set([...writes].flatMap(({ request }) => request.together ?? []));
	const finding = pausedFinding(pause);
	for (const one of cases) {
		const { evaluation, request } = one;
		if (!writes.has(one) && (request.together === undefined || !groups.has(request.together)))
			continue;
		if (policy.mode === 'log-only') {
			evaluation.watched = [...(evaluation.watched ?? []), ...evaluation.findings.splice(0)];
		}
		evaluation.findings.unshift(finding);
		evaluation.isPaused = true;
	}
	return writes.size > 0;
}

/** Why a held call cannot be released now, if a pause is why. An edit may have made a write of it. */
export async function pauseOver(
	{ offer, progress, edit }: Review & Pick<Answer, 'edit'>,
	workflowId: string,
	books: Books,
) {
	const [pause] = await books.pauses(workflowId);
	if (!pause) return undefined;
	const { action } = edit ?? progress.amendment ?? offer;
	const reads = surelyReads(await loadPolicy(offer.policy), offer.decision.call.name, action);
	return reads ? undefined : pausedFinding(pause);
}
