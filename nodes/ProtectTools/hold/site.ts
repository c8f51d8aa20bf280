import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { ToolSite } from '../../shared/review/tool-calls';

/** Has the connected tools see these items as the node's input while `work` runs. */
export async function atSite<Result>(
	context: IExecuteFunctions,
	{ items, source }: Pick<ToolSite, 'items' | 'source'>,
	work: () => Promise<Result>,
): Promise<Result> {
	const [run, input] = [context.getExecuteData(), context.getInputData()];
	const before = { items: [...input], source: run.source };
	// The tools hold this very list, so it is changed in place.
	const fill = (next: INodeExecutionData[]) => {
		input.length = 0;
		for (const item of next) input.push({ ...item });
	};
	fill(items);
	run.source = source;
	try {
		return await work();
	} finally {
		fill(before.items);
		run.source = before.source;
	}
}
