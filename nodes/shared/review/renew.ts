import type { IExecuteFunctions, INodeExecutionData, ISourceData } from 'n8n-workflow';
import { engineData, hooksOf, outputAt, workflowGraph } from '../engine';
import type { GateField } from '../gate-field';
import { executionState, type OfferedItem } from '../runner/state';
import { reviewUrl } from './link';

/*
 * A link names its execution, and n8n's Retry goes on in a new one. So the node that offered a call
 * runs once more in the retry, to give it a link that works.
 */

/** Asks that a retry starts by mending the links which no message has taken yet. */
export function renewOnRetry(context: IExecuteFunctions, source: ISourceData): void {
	const state = executionState(context);
	hooksOf(context)?.addHandler('nodeExecuteAfter', (_node, { error }) => {
		const { executionData, resultData } = engineData(context);
		const [next] = executionData.nodeExecutionStack;
		// n8n puts a node that ends the execution back on its stack, for the retry to start from.
		const hasFailed = error && next?.node.name === resultData.lastNodeExecuted;
		if (hasFailed && Object.keys(state.offered).length > 0) queueRenewal(context, source, []);
	});
}

/** Sends calls whose links were made in an earlier execution down their Review output again. */
export function offerAgain(
	context: IExecuteFunctions,
	calls: Array<OfferedItem & { callId: string }>,
) {
	const sources = new Map(calls.map(({ source }) => [JSON.stringify(source), source]));
	for (const [key, source] of sources) {
		const own = calls.filter((call) => JSON.stringify(call.source) === key);
		queueRenewal(context, source, [...new Set(own.map(({ index }) => index))]);
	}
}

/** `again` are the items to put out once more. With none, links are mended where they wait. */
function queueRenewal(context: IExecuteFunctions, source: ISourceData, again: number[]): void {
	const node = workflowGraph(context).nodes[source.previousNode];
	const from = outputAt(context, source).run?.source[0];
	if (!node || !from) return;
	(executionState(context).renewals ??= []).unshift({ source, again });
	const data = { main: [outputAt(context, from).items] };
	engineData(context).executionData.nodeExecutionStack.unshift({
		node,
		data,
		source: { main: [from] },
	});
}

/** The run that `queueRenewal` asked for. Null makes n8n go on as if it had not taken place. */
export function renewLinks(context: IExecuteFunctions): INodeExecutionData[][] | null {
	const state = executionState(context);
	const { source, again = [] } = state.renewals?.shift() ?? {};
	if (!source) return null;
	const linkedIn = context.getExecutionId();
	const url = reviewUrl(context);
	const renew = ({ json }: INodeExecutionData, place?: Pick<OfferedItem, 'source' | 'index'>) => {
		const { callId, review } = Object(json.gate) as GateField;
		const offered = state.offered[callId];
		if (!review || !offered) return;
		const [renewed, earlier] = [new URL(url), new URL(String(review.url))];
		for (const key of ['call', 'secret'])
			renewed.searchParams.set(key, earlier.searchParams.get(key) ?? '');
		review.url = renewed.href;
		Object.assign(offered, place, { linkedIn });
	};
	renewOnRetry(context, source);

	if (again.length === 0) {
		const unsent = engineData(context).executionData.nodeExecutionStack.flatMap(
			({ data }) => data.main?.flat() ?? [],
		);
		for (const item of unsent) if (item) renew(item);
		return null;
	}
	const { run, items } = outputAt(context, source);
	const outputs: INodeExecutionData[][] = (run?.data?.main ?? []).map(() => []);
	const here = { ...source, previousNodeRun: context.getWorkflowDataProxy(0).$thisRunIndex };
	outputs[source.previousNodeOutput ?? 0] = again.map((position, index) => {
		const item = { ...items[position] };
		renew(item, { source: here, index });
		return item;
	});
	return outputs;
}
