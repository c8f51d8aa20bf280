import { NodeConnectionTypes, type INode, type ITaskData } from 'n8n-workflow';
import { engineData, workflowGraph } from '../../engine';

/** One run of one node, as n8n's engine recorded it. */
export interface Task {
	node: INode;
	index: number;
	data: ITaskData;
}

const { AiTool, AiLanguageModel } = NodeConnectionTypes;

export const endOf = ({ data }: Task) => data.startTime + data.executionTime;

const inOrder = ({ data: a }: Task, { data: b }: Task) =>
	a.startTime - b.startTime || a.executionIndex - b.executionIndex;

export const isModelTask = ({ data }: Task) => data.inputOverride?.[AiLanguageModel] !== undefined;

/**
 * Which run of an agent made which runs of its tools and its model. n8n names the calling node
 * truly, but often gives the wrong one of its runs, so the times tell that.
 */
export class TaskTree {
	private readonly byCaller = new Map<string, Task[][]>();
	private readonly makers = new Map<Task, Task[]>();

	constructor(private readonly context: object) {}

	tasksOf(name: string): Task[] {
		const node = workflowGraph(this.context).getNode(name);
		const runs = engineData(this.context).resultData.runData[name];
		return node && runs ? runs.flatMap((data, index) => ({ node, index, data })) : [];
	}

	/** Oldest first. Where runs of one node overlap, each is given all that began while it ran. */
	madeBy({ node, index }: Task): Task[] {
		const shares = this.byCaller.get(node.name) ?? this.share(node.name);
		this.byCaller.set(node.name, shares);
		return shares[index] ?? [];
	}

	/** What each of some runs made, without what another run of its node may have made. */
	madeOnlyBy(callers: Task[]): Map<Task, Task[]> {
		const ours = new Set(callers.map(({ data }) => data));
		const given = new Set<Task>();
		const isNewAndOurs = (task: Task) =>
			!given.has(task) &&
			(this.makers.get(task) ?? []).every(({ data }) => ours.has(data)) &&
			given.add(task);
		return new Map(callers.map((caller) => [caller, this.madeBy(caller).filter(isNewAndOurs)]));
	}

	/** All that a node, and the nodes that it calls, have begun after a time. Oldest first. */
	begunBelow(caller: string, after: number): Task[] {
		const below = workflowGraph(this.context).getParentNodes(caller, AiTool);
		return [caller, ...below]
			.flatMap((name) => (this.isReview(name) ? [] : this.calledBy(name)))
			.filter(({ data }) => data.startTime > after)
			.sort(inOrder);
	}

	private share(caller: string): Task[][] {
		const shares: Task[][] = [];
		const waiting = this.tasksOf(caller).filter(hasBegun).sort(inOrder).reverse();
		let open: Task[] = [];
		for (const task of this.calledBy(caller).sort(inOrder)) {
			const { startTime } = task.data;
			while ((waiting.at(-1)?.data.startTime ?? Infinity) <= startTime) {
				open.push(...waiting.splice(-1));
			}
			open = open.filter((one) => endOf(one) >= startTime);
			// A node that asks the engine for its calls is on record from when it was last resumed.
			const owners = open.length > 0 ? open : waiting.slice(-1);
			this.makers.set(task, [...owners]);
			for (const { index } of owners) (shares[index] ??= []).push(task);
		}
		return shares;
	}

	private calledBy(caller: string): Task[] {
		const workflow = workflowGraph(this.context);
		return [AiTool, AiLanguageModel]
			.flatMap((type) => workflow.getParentNodes(caller, type, 1))
			.flatMap((name) => {
				const tasks = this.tasksOf(name).filter(
					(task) =>
						hasBegun(task) &&
						task.data.inputOverride &&
						task.data.source[0]?.previousNode === caller,
				);
				return tasks.length > 0 && this.isReview(name) ? this.calledBy(name) : tasks;
			});
	}

	/** n8n's own human review, which stands between an agent and a tool. */
	private isReview(name: string): boolean {
		return workflowGraph(this.context).getNode(name)?.type.endsWith('HitlTool') ?? false;
	}
}

/** The engine sets an entry aside for each call that it is asked for, before it makes the call. */
const hasBegun = ({ data }: Task) => data.startTime > 0;
