import type { IExecuteFunctions, INode } from 'n8n-workflow';
import type { Run } from '../../../../src/core/run';
import { engineData, workflowGraph } from '../../engine';
import type { AgentTurn } from '../lineage';
import { isProtectTools, isSubAgent } from '../node-kinds';
import { withoutProse } from '../sub-agent';
import { toolReader, type ToolReader } from '../tool-action';
import { itemTasks, type ItemTasks } from './item-tasks';
import { markOf } from './mark';
import { loadSubWorkflow, subWorkflowOf } from './sub-workflow';
import { endOf, isModelTask, TaskTree, type Task } from './tasks';
import {
	argumentsOfTask,
	inputOf,
	isEngineTask,
	isPlaceholder,
	nameInToolkit,
	outcomeOfTask,
} from './tool-task';

type Context = Pick<IExecuteFunctions, 'getMode'>;

type AgentInput = Pick<AgentTurn, 'items' | 'itemIndex' | 'source'>;

/** The runs of an execution's agents, read from n8n's own run data. */
export class AgentRuns {
	private readonly byAgentRun = new Map<object, ItemTasks>();
	private readonly byTurn = new Map<AgentTurn, Run[]>();

	static async of(context: Context): Promise<AgentRuns> {
		const readers = new Map<string, ToolReader>();
		const tree = new TaskTree(context);
		for (const name of Object.keys(engineData(context).resultData.runData)) {
			const calls = tree.tasksOf(name).filter(({ data }) => data.inputOverride?.ai_tool);
			if (calls.length === 0 || isProtectTools(calls[0].node)) continue;
			// Protect Tools has read the calls that it made itself.
			const unread = calls.filter((task) => !isProtected(context, task));
			if (unread.length > 0) readers.set(name, await toolReader(context, calls[0].node));
			for (const task of unread) await loadSubWorkflow(context, task);
		}
		return new AgentRuns(context, tree, readers);
	}

	private constructor(
		private readonly context: Context,
		private readonly tree: TaskTree,
		private readonly readers: Map<string, ToolReader>,
	) {}

	/** What the agent's tools did for that item, oldest first, with what its sub-agents' tools did. */
	runsOf(turn: AgentTurn): Run[] {
		const tasks = this.tasksOf(turn).byItem[turn.itemIndex] ?? [];
		const runs = this.byTurn.get(turn) ?? this.expand(tasks, turn);
		this.byTurn.set(turn, runs);
		return runs;
	}

	/** What an agent that is still at work has run, apart from the calls that Protect Tools records. */
	unprotectedSoFar(turn: AgentInput & { node: INode; runIndex: number }): Run[] {
		const { node, runIndex } = turn;
		const before = this.tree.tasksOf(node.name)[runIndex - 1];
		return this.tree
			.begunBelow(node.name, before ? endOf(before) : 0)
			.filter(
				(task) => !isModelTask(task) && !isCaller(task.node) && !isProtected(this.context, task),
			)
			.filter(({ data }) => data.executionStatus !== 'running')
			.flatMap((task) => this.read(task, turn));
	}

	tasksOf(turn: AgentTurn): ItemTasks {
		const { agent } = turn;
		const tasks =
			this.byAgentRun.get(agent.data) ??
			itemTasks(this.context, turn, this.tree.madeBy(agent), (task) => this.callOf(task));
		this.byAgentRun.set(agent.data, tasks);
		return tasks;
	}

	private expand(tasks: Task[], turn: AgentTurn): Run[] {
		const nested = this.tree.madeOnlyBy(tasks.filter(({ node }) => isCaller(node)));
		return tasks.flatMap((task) => {
			const inner = (nested.get(task) ?? []).filter((one) => !isModelTask(one));
			if (isProtectTools(task.node)) {
				// It has noted its tool's run itself, but knows nothing of a sub-agent's own tools.
				const ofSubAgents = inner.filter(({ node }) => isCaller(node));
				const noted = markOf(task.data.metadata)?.runs ?? [];
				return [...this.expand(ofSubAgents, turn), ...noted];
			}
			return [...this.expand(inner, turn), ...this.read(task, turn)];
		});
	}

	private callOf(task: Task): Pick<Run, 'tool' | 'args'> | undefined {
		if (isProtectTools(task.node)) return markOf(task.data.metadata)?.runs.at(-1);
		const tool = nameInToolkit(task) ?? this.readers.get(task.node.name)?.name;
		return tool === undefined ? undefined : { tool, args: argumentsOfTask(task) };
	}

	private read(task: Task, turn: AgentInput): Run[] {
		const [call, outcome] = [this.callOf(task), outcomeOfTask(task)];
		if (!call || isProtected(this.context, task) || isPlaceholder(task.node, outcome.result))
			return [];
		const run = { ...call, ...outcome, time: endOf(task) };
		const { isProse, runs } = subWorkflowOf(task) ?? { isProse: isSubAgent(task.node), runs: [] };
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
			return { action: this.readers.get(task.node.name)?.actionOf(call) };
		} catch {
			// Then the tool failed on the same expression, or its effect is guessed from its name.
			return {};
		}
	}
}

const isCaller = (node: INode) => isSubAgent(node) || isProtectTools(node);

function isProtected(context: Context, { data }: Task): boolean {
	const caller = workflowGraph(context).getNode(data.source[0]?.previousNode ?? '');
	return caller !== null && isProtectTools(caller);
}
