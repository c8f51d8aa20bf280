import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';
import { outcomeRecord, reportsError } from '../../../src/engine/outcome';
import type { AuditRecord } from '../../../src/core/record';
import type { Store, StoredRun } from '../../../src/store/store';
import { executionOf, originOf } from '../../shared/origin';
import { perItem, fieldText } from '../../shared/parameters';
import { resultsByCall } from './released-calls';

/** Stores what each released call returned, as a record and as a run, and passes the items on. */
export async function recordOutcome(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	const [statusOf, sessionKeyOf] = [perItem(context, 'status'), perItem(context, 'sessionKey')];
	const time = Date.now();
	const [origin, execution] = [originOf(context, time), executionOf(context)];

	const records: AuditRecord[] = [];
	const runs: StoredRun[] = [];
	const { calls, strays } = resultsByCall(context);
	for (const { callId, call, itemIndex, results, shared } of calls) {
		const result: JsonObject | JsonObject[] = results.length === 1 ? results[0] : results;
		const run = { tool: call.name, args: call.args, result, id: callId };
		const status = statusOf(itemIndex);
		const isError = status === 'failed' || (status !== 'succeeded' && reportsError(run));
		const sessionKey = fieldText(sessionKeyOf(itemIndex));
		records.push(outcomeRecord(origin, callId, { ...run, isError }));
		if (!shared) runs.push({ ...run, isError, time, ...execution, sessionKey });
	}
	await store.commit({ records, runs });
	if (strays.length > 0) {
		throw new Error(
			`Item ${strays[0]} does not come from a released call. Put this node after the action on Allowed or Approved, and keep item linking intact between them.`,
		);
	}
	return [context.getInputData()];
}
