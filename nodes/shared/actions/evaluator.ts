import {
	deepCopy,
	type IExecuteData,
	type IExecuteFunctions,
	type INode,
	type INodeExecutionData,
	type IRunData,
	type IRunExecutionData,
	type IWorkflowDataProxyAdditionalKeys,
} from 'n8n-workflow';
import { workflowGraph } from '../engine';

/** What n8n gives an expression. Every context holds it, but none declares it. */
interface ExpressionScope {
	runExecutionData: IRunExecutionData;
	runIndex: number;
	additionalKeys: IWorkflowDataProxyAdditionalKeys;
	executeData: IExecuteData;
}

type ItemEvaluator = (expression: string, itemIndex: number) => unknown;

/**
 * Evaluates expressions as `node` will when it gets `items`. The context's own
 * `evaluateExpression` would take the gate's place in the graph, and the gate's own items.
 * @param elsewhere What differs from the context's own, for a node that runs at another point.
 */
export function evaluatorFor(
	context: Pick<IExecuteFunctions, 'getMode'>,
	node: INode,
	items: INodeExecutionData[],
	onCopies: boolean,
	elsewhere: Partial<ExpressionScope> = {},
): ItemEvaluator {
	const { expression: engine } = workflowGraph(context);
	const own = context as unknown as ExpressionScope;
	const { runExecutionData, runIndex, executeData } = { ...own, ...elsewhere };
	const data = onCopies ? withCopiedRuns(runExecutionData) : runExecutionData;
	const input = onCopies ? items.map((item) => ({ ...item, json: deepCopy(item.json) })) : items;
	const [mode, additionalKeys] = [context.getMode(), own.additionalKeys];
	return (expression, itemIndex) =>
		engine.resolveSimpleParameterValue(
			expression,
			{},
			data,
			runIndex,
			itemIndex,
			node.name,
			input,
			mode,
			additionalKeys,
			executeData,
		);
}

/** Each node's runs are copied when they are first read. */
function withCopiedRuns(data: IRunExecutionData): IRunExecutionData {
	const real = data.resultData.runData;
	const runData: IRunData = {};
	for (const name of Object.keys(real)) {
		let copy: IRunData[string] | undefined;
		const get = () => (copy ??= deepCopy(real[name]));
		Object.defineProperty(runData, name, { get, enumerable: true });
	}
	return { ...data, resultData: { ...data.resultData, runData } };
}
