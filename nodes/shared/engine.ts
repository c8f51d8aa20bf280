import type {
	IExecuteFunctions,
	INodeExecutionData,
	IRunExecutionData,
	ISourceData,
	ITaskData,
} from 'n8n-workflow';

/** An item, and the output that it left by. */
export interface Origin {
	source: ISourceData;
	item: INodeExecutionData;
}

/** The engine's own record of the execution. Every context holds it, but none declares it. */
export function engineData(context: object) {
	const { runExecutionData } = context as { runExecutionData?: IRunExecutionData };
	const { executionData, resultData } = runExecutionData ?? {};
	if (executionData && resultData) return { executionData, resultData };
	throw new Error('This version of n8n hides the data of an execution. Update the package.');
}

/** The run of a node that a source names, and the items of that output. */
export function outputAt(context: object, source: ISourceData) {
	const runs: ITaskData[] | undefined = engineData(context).resultData.runData[source.previousNode];
	const run = runs?.[source.previousNodeRun ?? 0];
	return { run, items: run?.data?.main?.[source.previousNodeOutput ?? 0] ?? [] };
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
	const found: Origin[] = [];
	const visited = new Set<string>();
	const open = [{ source: context.getExecuteData().source?.main?.[0], index: itemIndex }];
	for (const { source, index } of open) {
		if (!source) continue;
		const { previousNode, previousNodeOutput = 0, previousNodeRun = 0 } = source;
		const place = `${previousNodeRun} ${previousNodeOutput} ${index} ${previousNode}`;
		const { run, items } = outputAt(context, source);
		const item = items[index];
		if (!item || visited.has(place)) continue;
		visited.add(place);
		if (fits({ source, item })) {
			found.push({ source, item });
			continue;
		}
		for (const link of [item.pairedItem ?? []].flat()) {
			const pair = typeof link === 'number' ? { item: link } : link;
			open.push({ source: pair.sourceOverwrite ?? run?.source[pair.input ?? 0], index: pair.item });
		}
	}
	return found;
}
