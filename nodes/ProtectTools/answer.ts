import type {
	EngineRequest,
	IDataObject,
	IExecuteFunctions,
	INodeExecutionData,
} from 'n8n-workflow';
import { parseJson } from '../../src/base/json/parse';
import { isObject } from '../../src/base/json/value';
import type { Run } from '../../src/core/run';
import { marked } from '../shared/evidence/run-data/mark';
import type { EngineCall } from './engine-request';
import type { Ran } from './run';

/** The agent's answer, a tool for n8n's engine to run first, or null if a queued run will answer. */
export type LoopOutput = INodeExecutionData[][] | EngineRequest | null;

/** Notes on this run of the node which item it served, and what counts as evidence from it. */
export function markRuns(context: IExecuteFunctions, { itemIndex }: EngineCall, runs: Run[]): void {
	const data = context.getExecuteData();
	data.metadata = { ...data.metadata, ...marked({ itemIndex, runs }) };
}

/** A node that serves as a tool answers with its items as JSON text. Unwrap them as n8n would. */
export function answerTo({ result, isError }: Ran): IDataObject[] {
	if (isError) return [{ error: String(result) }];
	const parsed = typeof result === 'string' ? parseJson(result) : { value: result };
	const items = 'value' in parsed ? parsed.value : undefined;
	if (Array.isArray(items) && items.length > 0 && items.every(isObject)) return items;
	return [{ response: result as IDataObject[string] }];
}

export function answerOutput(results: IDataObject[]): INodeExecutionData[][] {
	return [results.map((json) => ({ json, pairedItem: { item: 0 } }))];
}
