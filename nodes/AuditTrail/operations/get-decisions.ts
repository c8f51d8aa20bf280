import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { readOffer } from '../../../src/engine/approval/offer';
import type { AuditRecord } from '../../../src/core/record';
import type { Approval, Store } from '../../../src/store/store';
import { dataOf, gateField, withGate, type GateField } from '../../shared/gate-field';
import { executionOf } from '../../shared/origin';
import { feedsCheckpoint, handOver, sentLinks } from '../../shared/review';
import { executionState } from '../../shared/runner/state';

const REVIEW = 0;

/** The calls that were stopped in this execution, on Review and Blocked, and then every record. */
export async function getDecisions(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	const execution = executionOf(context);
	const searches = executionState(context).executions.map((executionId) =>
		store.search({ ...execution, executionId }, Infinity),
	);
	const [records, approvals] = await Promise.all([
		Promise.all(searches).then((found) => found.flat()),
		store.approvals(execution),
	]);
	const approvalOf = new Map(approvals.map((approval) => [approval.callId, approval]));
	const linkTo = feedsCheckpoint(context) ? await sentLinks(context, store) : undefined;

	// Protect Tools 2 asks the reviewer itself, and runs the call itself.
	const needsCheckpoint = (callId: string) => !executionState(context).holds?.[callId];

	const inputs = context.getInputData();
	// A record does not say which item it came of, and a wrong link is worse than a vague one.
	const pairedItem = inputs.map((_, item) => ({ item }));
	const base = inputs.length === 1 ? inputs[0] : { json: {} };
	const [review, blocked]: INodeExecutionData[][] = [[], []];
	for (const [callId, record] of newlyStopped(context, records)) {
		const approval = approvalOf.get(callId);
		const link = needsCheckpoint(callId) ? linkTo : undefined;
		const field = approval ? offeredField(approval, link) : recordedField(callId, record);
		(field.verdict === 'review' ? review : blocked).push({
			...withGate(base, 0, field),
			pairedItem,
		});
	}
	if (review.some(({ json }) => needsCheckpoint((json.gate as GateField).callId))) {
		handOver(context, REVIEW, review);
	}
	return [review, blocked, records.map((record) => ({ json: dataOf(record), pairedItem }))];
}

/** The last word on each call, where that stopped it. In a loop, each is put out only once. */
function newlyStopped(context: IExecuteFunctions, records: AuditRecord[]) {
	const emitted: Record<string, true> = (context.getContext('node').emitted ??= {});
	const last = new Map<string, AuditRecord>();
	for (const record of records) last.set(record.callId ?? record.id, record);
	const stopped = [...last].filter(
		([, { id, gate, verdict = 'allow' }]) =>
			verdict !== 'allow' && gate !== 'approvalCheckpoint' && !emitted[id],
	);
	for (const [, { id }] of stopped) emitted[id] = true;
	return stopped;
}

function offeredField(approval: Approval, linkTo?: (callId: string) => string) {
	const { callId } = approval;
	const offer = readOffer(approval);
	const field = gateField(offer.gate, callId, offer.decision, offer);
	if (linkTo) field.review = { url: linkTo(callId), allowedDecisions: offer.allowedDecisions };
	return field;
}

function recordedField(callId: string, record: AuditRecord): GateField {
	const { gate = 'protectTools', verdict = 'block', enforced = true, reasons = [] } = record;
	const { call, evidence, missing, unchecked, judge } = record;
	const decision = { verdict, enforced, reasons, call, evidence, missing, unchecked, judge };
	return gateField(gate, callId, decision, record);
}
