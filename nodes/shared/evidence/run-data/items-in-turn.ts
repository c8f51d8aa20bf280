import { NodeConnectionTypes } from 'n8n-workflow';
import { isModelTask, type Task } from './tasks';

/**
 * The item that each call was for, where an agent before version 3 takes its items one after
 * another. Within an item, each prompt adds the last calls to the prompt before it. Undefined if
 * that does not find exactly as many items as there were, or if items ran side by side.
 */
export function itemsInTurn(agent: Task, made: Task[], count: number) {
	if (Number(Object(agent.node.parameters.options).batching?.batchSize ?? 1) !== 1) {
		return undefined;
	}
	const items = new Map<Task, number>();
	let [itemIndex, lastPrompt] = [-1, ''];
	made.forEach((task, position) => {
		if (!isModelTask(task)) return void items.set(task, itemIndex);
		const prompt = promptOf(task);
		const followsCall = position > 0 && !isModelTask(made[position - 1]);
		if (!followsCall || prompt === lastPrompt || !prompt.startsWith(lastPrompt)) itemIndex++;
		lastPrompt = prompt;
	});
	return itemIndex === count - 1 ? items : undefined;
}

function promptOf({ data }: Task): string {
	const input = data.inputOverride?.[NodeConnectionTypes.AiLanguageModel]?.[0]?.[0];
	return String(input?.json.messages ?? '');
}
