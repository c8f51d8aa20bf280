import { isDeepStrictEqual } from 'node:util';
import { readIntermediateSteps } from '../../../../src/core/evidence/transcript';
import type { Run } from '../../../../src/core/run';
import { outputAt } from '../../engine';
import type { AgentTurn } from '../lineage';
import { itemsByRound } from './items-by-round';
import { itemsInTurn } from './items-in-turn';
import { isModelTask, type Task } from './tasks';
import { isEngineTask } from './tool-task';

/** The calls of one run of an agent, by the item that each was for. */
export interface ItemTasks {
	byItem: Task[][];
	/** Some call is nobody's, since n8n did not keep whose it was. */
	isPartial: boolean;
}

type CallOf = (task: Task) => Pick<Run, 'tool' | 'args'> | undefined;

export function itemTasks(
	context: object,
	turn: AgentTurn,
	made: Task[],
	callOf: CallOf,
): ItemTasks {
	const { agent, items } = turn;
	const calls = made.filter((task) => !isModelTask(task));
	if (items.length <= 1 || agent.node.executeOnce) return { byItem: [calls], isPartial: false };
	const itemOf = calls.some(isEngineTask)
		? itemsByRound(agent, made)
		: (itemsInTurn(agent, made, items.length) ?? itemsBySteps(context, agent, calls, callOf));
	const byItem: Task[][] = [];
	for (const task of calls) {
		const itemIndex = itemOf.get(task);
		if (itemIndex !== undefined) (byItem[itemIndex] ??= []).push(task);
	}
	return { byItem, isPartial: calls.some((task) => !itemOf.has(task)) };
}

/** With the option off, any steps on an item are the model's own writing. */
export function returnsSteps({ node }: Task): boolean {
	return Boolean(Object(node.parameters.options).returnIntermediateSteps);
}

/** Before version 3, an item's steps are its own. They only say whose each recorded call was. */
function itemsBySteps(context: object, agent: Task, calls: Task[], callOf: CallOf) {
	const items = new Map<Task, number>();
	if (!returnsSteps(agent)) return items;
	const unclaimed = new Map(calls.map((task) => [task, callOf(task)]));
	const outputs = outputAt(context, {
		previousNode: agent.node.name,
		previousNodeRun: agent.index,
	});
	for (const { json, pairedItem } of outputs.items) {
		const steps = readIntermediateSteps(json.intermediateSteps ?? []);
		for (const step of 'runs' in steps ? steps.runs : []) {
			const fits = (call: ReturnType<CallOf>) =>
				call?.tool === step.tool &&
				Object.entries(call.args).every(([key, value]) => isDeepStrictEqual(step.args[key], value));
			const task = [...unclaimed].find(([, call]) => fits(call))?.[0];
			if (!task) continue;
			unclaimed.delete(task);
			items.set(task, Object(pairedItem).item);
		}
	}
	return items;
}
