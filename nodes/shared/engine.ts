import type {
	IExecuteFunctions,
	INodeExecutionData,
	IRun,
	IRunExecutionData,
	ISourceData,
	ITaskData,
	Workflow,
} from 'n8n-workflow';

/** An item, and the output that it left by. */
export interface Origin {
	source: ISourceData;
	item: INodeExecutionData;
	index: number;
}

/** Where an item stands: the output that it left by, and its index there. */
export interface ItemPlace {
	source?: ISourceData | null;
	index: number;
}

/** The engine's own record of the execution. Every context holds it, but none declares it. */
export function engineData(context: object) {
	const { runExecutionData } = context as { runExecutionData?: IRunExecutionData };
	const { executionData, resultData } = runExecutionData ?? {};
	if (executionData && resultData) return { executionData, resultData };
	throw new Error('This version of n8n hides the data of an execution. Update the package.');
}

/** The running workflow, with its nodes, wires and expressions. No context declares it either. */
export function workflowGraph(context: object): Workflow {
	const { workflow } = context as { workflow?: Workflow };
	if (workflow) return workflow;
	throw new Error('This version of n8n hides the workflow from its nodes. Update the package.');
}

/** The part of n8n's lifecycle hooks that is used here. */
interface Hooks {
	/** The execution that this one is a retry of. */
	retryOf?: string | null;
	addHandler(name: 'nodeExecuteAfter', handler: (node: string, run: ITaskData) => unknown): void;
	addHandler(name: 'workflowExecuteAfter', handler: (run: IRun) => unknown): void;
}

/** The part of what n8n hands to its engine that is used here. */
interface Services {
	hooks?: Hooks;
	webhookWaitingBaseUrl?: string;
	/** What n8n has saved of any execution. Undefined for one that does not exist. */
	getRunExecutionData?(executionId: string): Promise<IRunExecutionData | undefined>;
}

export function servicesOf(context: object): Services {
	return (context as { additionalData?: Services }).additionalData ?? {};
}

export function hooksOf(context: object): Hooks | undefined {
	return servicesOf(context).hooks;
}

/** The run of a node that a source names, and the items of that output. */
export function outputAt(context: object, source: ISourceData) {
	const runs: ITaskData[] | undefined = engineData(context).resultData.runData[source.previousNode];
	const run = runs?.[source.previousNodeRun ?? 0];
	return { run, items: run?.data?.main?.[source.previousNodeOutput ?? 0] ?? [] };
}

/**
 * Where a node's run got its input. Once AI Agent 3 has used a tool, n8n keeps only the name of the
 * node before it, and puts the first output and the agent's own run index for the rest.
 */
export function inputSource(
	context: object,
	node: string,
	run: Pick<ITaskData, 'source' | 'metadata' | 'startTime'>,
	input = 0,
): ISourceData | null | undefined {
	const source = run.source[input];
	if (!source || !run.metadata?.nodeWasResumed) return source;
	const { previousNode } = source;
	const wires = workflowGraph(context).connectionsByDestinationNode[node]?.main?.[0] ?? [];
	const outputs = wires.filter((wire) => wire.node === previousNode).map(({ index }) => index);
	const fed = ({ data }: ITaskData) => outputs.find((output) => data?.main?.[output]?.length);
	const earlier = engineData(context).resultData.runData[previousNode] ?? [];
	const previousNodeRun = earlier.findLastIndex(
		(one) => one.startTime <= run.startTime && fed(one) !== undefined,
	);
	if (previousNodeRun < 0) return source;
	return { previousNode, previousNodeRun, previousNodeOutput: fed(earlier[previousNodeRun]) };
}

/**
 * Follows item linking back from an input item, to the nearest ancestor that fits on each path.
 * `$('Node').item` needs the node's name, and in a loop it may find an earlier round's item.
 */
export function nearestAncestors(
	context: IExecuteFunctions,
	itemIndex: number,
	fits: (origin: Origin) => boolean,
): Origin[] {
	const start = { source: context.getExecuteData().source?.main?.[0], index: itemIndex };
	return [...ancestors(context, start, fits)].filter(fits);
}

/** The item at a place and all that it descends from, nearest first. A path ends where `isLast`. */
export function* ancestors(
	context: object,
	start: ItemPlace,
	isLast?: (origin: Origin) => boolean,
): Generator<Origin> {
	const visited = new Set<string>();
	const open = [start];
	for (const { source, index } of open) {
		if (!source) continue;
		const { previousNode, previousNodeOutput = 0, previousNodeRun = 0 } = source;
		const place = `${previousNodeRun} ${previousNodeOutput} ${index} ${previousNode}`;
		const { run, items } = outputAt(context, source);
		const item = items[index];
		if (!run || !item || visited.has(place)) continue;
		visited.add(place);
		yield { source, item, index };
		if (isLast?.({ source, item, index })) continue;
		for (const link of [item.pairedItem ?? []].flat()) {
			const pair = typeof link === 'number' ? { item: link } : link;
			const from = pair.sourceOverwrite ?? inputSource(context, previousNode, run, pair.input);
			open.push({ source: from, index: pair.item });
		}
	}
}
