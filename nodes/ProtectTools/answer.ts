import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { parseJson } from '../../src/base/json/parse';
import { isObject } from '../../src/base/json/value';
import type { Run } from '../../src/core/run';
import { marked } from '../shared/evidence/run-data/mark';
import type { EngineCall } from './engine-request';
import type { Ran } from './run';

export function mark(context: IExecuteFunctions, { itemIndex }: EngineCall, runs: Run[]): void {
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
