import { isObject, type JsonObject, type JsonValue } from '../base/json/value';
import type { SavedNode } from './types';

/** A field that a node sets. One without a name may be any. */
export interface FlowField {
	name?: string;
	value: JsonValue;
}

/** What a stock node does with items, where its kind does not say enough. */
export type Flow =
	/** It hands each item on, and nothing else. */
	| { is: 'wire' }
	/** It asks a model, and hands its input on by the output that the model picks. */
	| { is: 'classifier' }
	/** Items come back to its input, and leave by the output `each` only the first time. */
	| { is: 'loop'; each: number; batchSize: JsonValue }
	| { is: 'fields'; fields: FlowField[]; keepsOthers: boolean }
	/** It brings the items of the workflow that called this one. */
	| { is: 'input' }
	/** It calls the workflow with this id, or one that is written into it, and sets some of its input. */
	| { is: 'call'; id?: JsonValue; written?: JsonValue; fields: FlowField[] }
	/** A person must approve each call of the tools that are attached to it. */
	| { is: 'humanReview' };

/** The fields in which models and their APIs put their answers. */
export const MODEL_FIELDS = [
	...['output', 'text', 'message.content', 'message.tool_calls', 'content', 'response'],
	...['choices', 'candidates', 'tool_calls', 'action', 'arguments', 'args', 'intermediateSteps'],
];

const STOCK = /^(?:n8n-nodes-base|@n8n\/n8n-nodes-langchain)\.(\w+)$/;

export function flowOf(node: SavedNode): Flow | undefined {
	const { typeVersion, parameters } = node;
	const type = stockType(node);
	switch (type) {
		case 'noOp':
			return { is: 'wire' };
		case 'textClassifier':
		case 'sentimentAnalysis':
			return { is: 'classifier' };
		case 'splitInBatches': {
			const [each, usualSize] = typeVersion >= 3 ? [1, 1] : [0, 10];
			return { is: 'loop', each, batchSize: parameters.batchSize ?? usualSize };
		}
		case 'set':
			return { is: 'fields', fields: fieldsOfSet(parameters), keepsOthers: keepsOthers(node) };
		case 'executeWorkflowTrigger':
		case 'start':
			return { is: 'input' };
		case 'executeWorkflow':
		case 'toolWorkflow': {
			const { source = 'database', workflowId, workflowJson, workflowInputs } = parameters;
			const inputs =
				isObject(workflowInputs) && isObject(workflowInputs.value) ? workflowInputs.value : {};
			const mapped = Object.entries(inputs).map(([name, value]) => ({ name, value }));
			const fields = [...fieldsOfSet({ fields: parameters.fields }), ...mapped];
			if (source === 'database') return { is: 'call', id: workflowId, fields };
			return { is: 'call', written: source === 'parameter' ? workflowJson : undefined, fields };
		}
		default:
			return type.endsWith('HitlTool') ? { is: 'humanReview' } : undefined;
	}
}

/** Empty for a node of another package. */
export function stockType({ type }: { type: string }): string {
	return STOCK.exec(type)?.[1] ?? '';
}

function fieldsOfSet({
	mode,
	jsonOutput = '',
	assignments,
	fields,
	values,
}: JsonObject): FlowField[] {
	if (mode === 'raw') return [{ value: jsonOutput }];
	const lists = [assignments, fields, values]
		.filter(isObject)
		.flatMap(Object.values) as JsonValue[];
	return lists
		.flat()
		.filter(isObject)
		.map(({ name, ...row }) => ({
			name: typeof name === 'string' && !name.includes('{{') ? name.replace(/^=/, '') : undefined,
			value: Object.entries(row).find(([key]) => /value$/i.test(key))?.[1] ?? '',
		}));
}

function keepsOthers({ typeVersion, parameters }: SavedNode): boolean {
	if (typeVersion < 3) return parameters.keepOnlySet !== true;
	return typeVersion < 3.3 ? parameters.include !== 'none' : parameters.includeOtherFields === true;
}
