import type { Task, TaskTree } from './tasks';
import { isPlaceholder, outcomeOfTask } from './tool-task';

// When a tool makes the execution wait, n8n replaces the waiting node's entry in the run data.
// The new one has the result, and has lost the input.

/** A call with its input put back, if it was among the agent's last. Otherwise it has no arguments. */
export function withInput(task: Task, agent: Task): Task {
	const { node, index, data } = task;
	if (data.inputOverride?.ai_tool) return task;
	const asked = agent.data.metadata?.subNodeExecutionData?.actions.find(
		({ nodeName, runIndex }) => nodeName === node.name && runIndex === index,
	);
	const inputOverride = { ai_tool: [[{ json: asked?.action.input ?? {} }]] };
	return { ...task, data: { ...data, inputOverride } };
}

/** A workflow tool behind Protect Tools keeps its placeholder, and the result goes to that node. */
export function withLateResult(task: Task, tree: TaskTree): Task | undefined {
	const id = task.data.metadata?.subExecution?.executionId;
	if (id === undefined || !isPlaceholder(task.node, outcomeOfTask(task).result)) return undefined;
	const caller = tree
		.tasksOf(task.data.source[0]?.previousNode ?? '')
		.find(({ data }) => Object(data.metadata).waitingChildExecutionIds?.includes(id));
	if (!caller) return undefined;
	const { data, error, startTime } = caller.data;
	return { ...task, data: { ...task.data, data, error, startTime, source: [] } };
}
