import type { IExecuteFunctions, IRunData, ITaskData } from 'n8n-workflow';
import { nodeNameToToolName } from 'n8n-workflow';
import type { Run } from '../../../../src/core/run';
import { readByFromAi } from '../from-ai';
import { markOf } from './mark';
import { endOf, isModelTask, type Task } from './tasks';
import {
	argumentsOfTask,
	hidesExecution,
	inputOf,
	isEngineTask,
	outcomeOfTask,
	taskOutput,
} from './tool-task';

/** What went on inside a workflow that was called as a tool. */
export interface SubWorkflow {
	/** Otherwise n8n is set not to keep its executions, and little is known. */
	isSaved: boolean;
	/** It answered with what a model wrote, and nothing else. */
	isProse: boolean;
	/** n8n 1 then answers with the last items before the wait, and not with a placeholder. */
	isWaiting?: boolean;
	/** What the tools of its agents did. */
	runs: Run[];
}

const known = new WeakMap<ITaskData, SubWorkflow>();

export const subWorkflowOf = ({ data }: Task) => known.get(data);

/** Reads the execution that a workflow tool started, for `subWorkflowOf` to give. */
export async function loadSubWorkflow(context: object, task: Task): Promise<void> {
	const id = task.data.metadata?.subExecution?.executionId;
	if ((id === undefined && !hidesExecution(task)) || known.has(task.data)) return;
	const saved =
		id === undefined
			? undefined
			: await (context as IExecuteFunctions).getExecutionDataById(id).catch(() => undefined);
	const { runData = {} } = saved?.resultData ?? {};
	const answer = taskOutput(task).map((json) =>
		Object.fromEntries(Object.entries(json).filter(([key]) => key !== 'intermediateSteps')),
	);
	if (Object.keys(runData).length === 0) {
		// An agent's own item has this one field.
		const isProse = answer.every((json) => Object.keys(json).join() === 'output');
		return void known.set(task.data, { isSaved: false, isProse, runs: [] });
	}
	const tasks = tasksIn(runData);
	const models = new Set(tasks.filter(isModelTask).map(callerOf));
	const written = tasks
		.filter(({ node }) => models.has(node.name))
		.map(({ data }) => data.data?.main);
	const prose = new Set(leavesOf(written.flat(2).map((item) => item?.json)));
	const isProse = models.size > 0 && leavesOf(answer).every((leaf) => prose.has(leaf));
	const isWaiting = Boolean(saved?.waitTill);
	known.set(task.data, { isSaved: true, isProse, isWaiting, runs: toolRuns(tasks, models) });
}

const callerOf = ({ data }: Task) => data.source[0]?.previousNode;

/** A saved execution has no nodes, so only their names are known. */
function tasksIn(runData: IRunData): Task[] {
	return Object.entries(runData).flatMap(([name, runs]) => {
		const node = { name, type: '', parameters: {} } as Task['node'];
		return runs.flatMap((data, index) => ({ node, index, data }));
	});
}

function toolRuns(tasks: Task[], models: Set<string | undefined>): Run[] {
	const calls = tasks.filter(
		(task) => task.data.inputOverride?.ai_tool && models.has(callerOf(task)),
	);
	return calls
		.sort((a, b) => endOf(a) - endOf(b))
		.flatMap((task) => {
			const mark = markOf(task.data.metadata);
			if (mark || models.has(task.node.name)) return mark?.runs ?? [];
			const input = inputOf(task);
			const isWrapped = !isEngineTask(task) && Object.keys(input).join() === 'query';
			const args = isWrapped ? argumentsOfTask(task) : readByFromAi(input, Object.keys(input));
			return {
				tool: nodeNameToToolName(task.node),
				args,
				...outcomeOfTask(task),
				time: endOf(task),
			};
		});
}

function leavesOf(value: unknown): unknown[] {
	return typeof value === 'object' && value ? Object.values(value).flatMap(leavesOf) : [value];
}
