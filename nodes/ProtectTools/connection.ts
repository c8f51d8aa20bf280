import { NodeConnectionTypes, type INode, type INodeType } from 'n8n-workflow';
import type { JsonObject } from '../../src/base/json/value';
import { engineData, workflowGraph } from '../shared/engine';
import {
	isWorkflowTool,
	messengersOf,
	toolNodesOf,
	toolSuppliersOf,
} from '../shared/evidence/node-kinds';
import { TaskTree, type Task } from '../shared/evidence/run-data/tasks';
import { inputOf } from '../shared/evidence/run-data/tool-task';
import type { LoopContext } from './requester';
import { takesText, toolsIn, type Tool } from './tool';
import { nodeOf } from '../shared/node';

type Input = 'tools' | 'reviewer';

/** One connected tool, and the node that supplies it. */
export class ToolConnection {
	readonly type: INodeType;
	/** All that this object of the tool has been given. */
	private readonly given = new Set<unknown>();

	/** The tools at one input, in the order of the nodes, with toolkits taken apart. */
	static async all(context: LoopContext, input: Input = 'tools'): Promise<ToolConnection[]> {
		const { name } = nodeOf(context);
		const nodes = toolSuppliersOf(context, name);
		const wanted = (input === 'tools' ? toolNodesOf : messengersOf)(context, name);
		const counts = nodes.map((node) => runCount(context, node));
		const supplied = await context.getInputConnectionData(NodeConnectionTypes.AiTool, 0);
		return (supplied as unknown[]).flatMap((tools, at) =>
			toolsIn(wanted.includes(nodes[at]) ? tools : []).map(
				(tool) => new ToolConnection(context, input, tool, nodes[at], counts[at]),
			),
		);
	}

	/** A newly supplied object of the tool with that name. */
	static async named(context: LoopContext, name: string, input: Input = 'tools') {
		return (await ToolConnection.all(context, input)).find(({ tool }) => tool.name === name);
	}

	private constructor(
		private readonly context: LoopContext,
		private readonly input: Input,
		readonly tool: Tool,
		readonly node: INode,
		private readonly runsAtStart: number,
	) {
		this.type = workflowGraph(context).nodeTypes.getByNameAndVersion(node.type, node.typeVersion);
	}

	/** An ordinary node, which n8n has made into a tool. */
	get isNodeAsTool(): boolean {
		return !this.type.supplyData;
	}

	get nextRunIndex(): number {
		return runCount(this.context, this.node);
	}

	/**
	 * Rejects with the tool's own error. `rest` is LangChain's, and is passed on.
	 * @param refresh Whether to make sure that the tool reads this call's arguments.
	 */
	async call(
		input: JsonObject,
		rest: unknown[],
		refresh: boolean,
	): Promise<{ result: unknown; task?: Task }> {
		if (refresh && this.isStale()) {
			const fresh = await ToolConnection.named(this.context, this.tool.name, this.input);
			if (fresh) return await fresh.call(input, rest, refresh);
		}
		const given = takesText(this.tool) ? input.input : structuredClone(input);
		this.given.add(given);
		// Not `invoke`, which would take arguments shaped like a tool call for another call.
		const result = await this.tool._call(given, ...rest);
		return { result, task: this.tasks().findLast((task) => inputOf(task).query === given) };
	}

	/**
	 * A tool counts its node's runs from when it was supplied, and `$fromAI()` reads the run of that
	 * number. Once another agent or item has used the node, that is an earlier call's.
	 */
	private isStale(): boolean {
		if (!this.isNodeAsTool && !isWorkflowTool(this.node)) return false;
		const isOurs = (input: JsonObject) => this.given.has(this.isNodeAsTool ? input : input.query);
		return !this.tasks().map(inputOf).every(isOurs);
	}

	private tasks(): Task[] {
		if (this.nextRunIndex === this.runsAtStart) return [];
		return new TaskTree(this.context).tasksOf(this.node.name).slice(this.runsAtStart);
	}
}

function runCount(context: LoopContext, { name }: INode): number {
	return engineData(context).resultData.runData[name]?.length ?? 0;
}
