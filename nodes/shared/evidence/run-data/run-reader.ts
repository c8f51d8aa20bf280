import type { IExecuteFunctions, ITaskData } from 'n8n-workflow';
import type { Run } from '../../../../src/core/run';
import { engineData, workflowGraph } from '../../engine';
import type { AgentTurn } from '../lineage';
import { isProtectTools, isSubAgent } from '../node-kinds';
import { withoutProse } from '../sub-agent';
import { toolReader, type ToolReader } from '../tool-action';
import { withInput, withLateResult } from './after-wait';
import { markOf } from './mark';
import { loadSubWorkflow, subWorkflowOf } from './sub-workflow';
import { endOf, type Task, type TaskTree } from './tasks';
import {
	argumentsOfTask,
	inputOf,
	isEngineTask,
	isPlaceholder,
	nameInToolkit,
	outcomeOfTask,
} from './tool-task';

export type RunContext = Pick<IExecuteFunctions, 'getMode'>;

/** An agent that is still at work has no entry in the run data yet. */
export type AgentInput = Pick<AgentTurn, 'items' | 'itemIndex' | 'source'> & { agent?: Task };

/** Makes a run of a tool's entry in the run data. */
export class RunReader {
	private readonly tools = new Map<string, ToolReader>();
	/** The entries that Protect Tools has not read itself, as they ended. */
	private readonly unread = new Map<ITaskData, Task>();

	constructor(
		private readonly context: RunContext,
		private readonly tree: TaskTree,
	) {}

	/** Does all that must wait, since the checks cannot. */
	async load(): Promise<void> {
		const { context, tree, tools } = this;
		const names = Object.keys(engineData(context).resultData.runData);
		for (const recorded of names.flatMap((name) => tree.tasksOf(name))) {
			const { node, data } = recorded;
			if (isProtectTools(node) || !(data.inputOverride?.ai_tool || isEngineTask(recorded)))
				continue;
			const task = this.isProtected(recorded) ? withLateResult(recorded, tree) : recorded;
			if (!task) continue;
			this.unread.set(data, task);
			if (!tools.has(node.name)) tools.set(node.name, await toolReader(context, node));
			await loadSubWorkflow(context, task);
		}
	}

	callOf(task: Task): Pick<Run, 'tool' | 'args'> | undefined {
		if (isProtectTools(task.node)) return markOf(task.data.metadata)?.runs.at(-1);
		const tool = nameInToolkit(task) ?? this.tools.get(task.node.name)?.name;
		return tool === undefined ? undefined : { tool, args: argumentsOfTask(task) };
	}

	/** The run, after those of a sub-agent in the workflow that it called. */
	read({ data }: Task, turn: AgentInput): Run[] {
		const ended = this.unread.get(data);
		if (!ended) return [];
		const task = turn.agent ? withInput(ended, turn.agent) : ended;
		const [call, outcome] = [this.callOf(task), outcomeOfTask(task)];
		const inside = subWorkflowOf(ended);
		if (!call || inside?.isWaiting || isPlaceholder(task.node, outcome.result)) return [];
		const run = { ...call, ...outcome, time: endOf(task) };
		const { isProse, runs } = inside ?? { isProse: isSubAgent(task.node), runs: [] };
		return [...runs, isProse ? withoutProse(run) : { ...run, ...this.actionOf(task, run, turn) }];
	}

	private actionOf(task: Task, { tool, args }: Run, turn: AgentInput): Pick<Run, 'action'> {
		const input = inputOf(task);
		// The engine lays the arguments over the item. Other callers always give the first item.
		const json = isEngineTask(task)
			? { ...turn.items[turn.itemIndex]?.json, ...input }
			: (turn.items[0]?.json ?? {});
		const items = [{ json, pairedItem: { item: 0 } }];
		const source = { main: [turn.source ?? null] };
		try {
			const call = { name: tool, args, input, items, source, runIndex: task.index };
			return { action: this.tools.get(task.node.name)?.actionOf(call) };
		} catch {
			// Then the tool failed on the same expression, or its effect is guessed from its name.
			return {};
		}
	}

	private isProtected({ data }: Task): boolean {
		const caller = workflowGraph(this.context).getNode(data.source[0]?.previousNode ?? '');
		return caller !== null && isProtectTools(caller);
	}
}
