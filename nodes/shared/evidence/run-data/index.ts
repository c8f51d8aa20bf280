import type { INode } from 'n8n-workflow';
import type { Run } from '../../../../src/core/run';
import type { AgentTurn } from '../lineage';
import { isProtectTools, isSubAgent } from '../node-kinds';
import { itemTasks, type ItemTasks } from './item-tasks';
import { markOf } from './mark';
import { RunReader, type AgentInput, type RunContext } from './run-reader';
import { endOf, isModelTask, TaskTree, type Task } from './tasks';

/** The runs of an execution's agents, read from n8n's own run data. */
export class AgentRuns {
	private readonly byAgentRun = new Map<object, ItemTasks>();
	private readonly byTurn = new Map<AgentTurn, Run[]>();
	private readonly tree: TaskTree;
	private readonly reader: RunReader;

	static async of(context: RunContext): Promise<AgentRuns> {
		const runs = new AgentRuns(context);
		await runs.reader.load();
		return runs;
	}

	private constructor(private readonly context: RunContext) {
		this.tree = new TaskTree(context);
		this.reader = new RunReader(context, this.tree);
	}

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
			.filter((task) => !isModelTask(task) && !isCaller(task.node))
			.filter(({ data }) => data.executionStatus !== 'running')
			.flatMap((task) => this.reader.read(task, turn));
	}

	tasksOf(turn: AgentTurn): ItemTasks {
		const { agent } = turn;
		const tasks =
			this.byAgentRun.get(agent.data) ??
			itemTasks(this.context, turn, this.tree.madeBy(agent), (task) => this.reader.callOf(task));
		this.byAgentRun.set(agent.data, tasks);
		return tasks;
	}

	private expand(tasks: Task[], turn: AgentTurn): Run[] {
		const nested = this.tree.madeOnlyBy(tasks.filter(({ node }) => isCaller(node)));
		return tasks.flatMap((task) => {
			const inner = (nested.get(task) ?? []).filter((one) => !isModelTask(one));
			const own = isProtectTools(task.node)
				? (markOf(task.data.metadata)?.runs ?? [])
				: this.reader.read(task, turn);
			return [...this.expand(inner, turn), ...own];
		});
	}
}

const isCaller = (node: INode) => isSubAgent(node) || isProtectTools(node);
