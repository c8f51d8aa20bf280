import type { IDataObject, IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { reasons } from '../../src/engine/reasons';
import { parseJson } from '../../src/base/json/parse';
import { isObject } from '../../src/base/json/value';
import { chatSafe, summarize } from '../../src/core/summary';
import { messageOf } from '../../src/base/text';
import { executionState, newLoopState } from '../shared/runner/state';
import { connect } from './connect';
import { engineCall } from './engine-request';
import { hasArgument } from './tool';

/** AI Agent version 3 runs this node for each call. All that it puts out is shown to the model. */
export async function execute(context: IExecuteFunctions): Promise<INodeExecutionData[][]> {
	const results = await answer(context);
	return [results.map((json) => ({ json, pairedItem: { item: 0 } }))];
}

async function answer(context: IExecuteFunctions): Promise<IDataObject[]> {
	const tellPerson = (type: 'info' | 'danger', message: string) =>
		context.addExecutionHints({ type, message, location: 'outputPane' });
	const setUpFault = (message: string) => {
		tellPerson('danger', chatSafe(message));
		return [{ error: reasons.specs['gate.error'].feedback }];
	};

	const call = engineCall(context);
	if (!call)
		return setUpFault('This node runs only for a call that an agent makes. Run the agent.');
	// Expressions here and in the tools must see the agent's item, not what the model wrote over it.
	const [input] = context.getInputData();
	input.json = { ...call.item, toolCallId: input.json.toolCallId };
	// n8n links every call to the agent's first item, whichever it was made for.
	input.pairedItem = { ...Object(input.pairedItem), item: call.itemIndex };

	const state = (executionState(context).loops[call.request] ??= newLoopState());
	const tools = await connect(context, state).catch(messageOf);
	if (typeof tools === 'string') return setUpFault(tools);
	const guarded = tools.find(({ tool }) => tool.name === call.tool);
	if (!guarded) return [{ error: 'The call was not run. There is no tool of that name.' }];

	// n8n adds the tool's name to the arguments.
	const args = { ...call.input };
	if (!hasArgument(guarded.schema, 'tool')) delete args.tool;
	const { decision, result } = await guarded.parseAndCall(args);
	if (decision.reasons.length > 0) tellPerson('info', summarize(decision));
	return decision.verdict === 'allow' ? itemsOf(result) : [{ error: decision.feedback }];
}

/** A node that serves as a tool answers with its items as JSON text. Unwrap them as n8n would. */
function itemsOf(result: unknown): IDataObject[] {
	const parsed = typeof result === 'string' ? parseJson(result) : undefined;
	const items = parsed && 'value' in parsed ? parsed.value : undefined;
	if (Array.isArray(items) && items.length > 0 && items.every(isObject)) return items;
	return [{ response: result as IDataObject[string] }];
}
