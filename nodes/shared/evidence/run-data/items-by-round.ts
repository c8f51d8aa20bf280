import { nodeNameToToolName } from 'n8n-workflow';
import { markOf } from './mark';
import { isModelTask, type Task } from './tasks';
import { inputOf, taskOutput } from './tool-task';

interface Step {
	action: { tool: string; toolInput: object };
	observation: string;
}

/**
 * The item that each call of AI Agent 3 was for. n8n keeps that for the last round of calls. Of
 * earlier rounds it keeps one item's steps, which it hands to every item as its own.
 */
export function itemsByRound(agent: Task, made: Task[]): Map<Task, number> {
	const { actions = [], metadata } = agent.data.metadata?.subNodeExecutionData ?? {};
	const { previousRequests = [], itemIndex = 0 } = Object(metadata);
	const items = new Map<Task, number>();
	for (const task of tasksOfSteps(previousRequests, roundsOf(made).slice(0, -1))) {
		items.set(task, itemIndex);
	}
	const last = new Map(actions.map((one) => [`${one.runIndex} ${one.nodeName}`, one.action]));
	for (const task of made) {
		const told: number | undefined =
			markOf(task.data.metadata)?.itemIndex ??
			Object(last.get(`${task.index} ${task.node.name}`)?.metadata).itemIndex;
		if (told !== undefined) items.set(task, told);
	}
	return items;
}

function roundsOf(made: Task[]): Task[][] {
	const rounds: Task[][] = [];
	made.forEach((task, position) => {
		if (isModelTask(task)) return;
		if (position === 0 || isModelTask(made[position - 1])) rounds.push([]);
		rounds.at(-1)?.push(task);
	});
	return rounds;
}

/**
 * In each round n8n adds the last steps of the first item that goes on. They are all one item's
 * only if that item made the first call of every round after the first. Otherwise none is known.
 */
function tasksOfSteps(steps: Step[], rounds: Task[][]): Task[] {
	const found: Task[] = [];
	const isNext = (task: Task) => found.length < steps.length && isStep(task, steps[found.length]);
	for (const [number, round] of rounds.entries()) {
		const first = round.findIndex(isNext);
		if (number > 0 && first !== 0) return [];
		for (const task of first < 0 ? [] : round.slice(first)) {
			if (!isNext(task)) break;
			found.push(task);
		}
	}
	return found.length === steps.length ? found : [];
}

function isStep(task: Task, { action, observation }: Step): boolean {
	// n8n leaves these three out of a step's input.
	const input = Object.entries(inputOf(task)).filter(([key]) => !/^(id|log|type)$/.test(key));
	const { tool } = inputOf(task);
	return (
		action.tool === (typeof tool === 'string' ? tool : nodeNameToToolName(task.node)) &&
		JSON.stringify(action.toolInput) === JSON.stringify(Object.fromEntries(input)) &&
		observation === JSON.stringify(taskOutput(task))
	);
}
