import type { INodeExecutionData, ISourceData } from 'n8n-workflow';
import { ancestors, inputSource, outputAt, workflowGraph, type ItemPlace } from '../engine';
import { isAgent } from './node-kinds';
import type { Task } from './run-data/tasks';

/** An agent's work on one of its input items. */
export interface AgentTurn {
	agent: Task;
	/** What it put out for the item. */
	output: INodeExecutionData;
	/** All that this run of the agent was given, and which of them the turn was for. */
	items: INodeExecutionData[];
	itemIndex: number;
	/** Where those came from. `ancestors` leads from there to all that fed the agent. */
	source?: ISourceData | null;
}

/**
 * Follows n8n's item linking back from an item to every agent that had a hand in it, earliest first.
 * The item itself is not trusted, since an output parser lets a model write any key of it.
 */
export function turnFinder(context: object): (place: ItemPlace) => AgentTurn[] {
	const nodes = Object.values(workflowGraph(context).nodes);
	const agents = new Map(
		nodes.filter((one) => isAgent(context, one)).map((one) => [one.name, one]),
	);
	const known = new Map<INodeExecutionData, AgentTurn[]>();

	const turnsUpTo = (output: INodeExecutionData, from: ISourceData): AgentTurn[] => {
		const [node, data] = [agents.get(from.previousNode), outputAt(context, from).run];
		if (!node || !data) return [];
		const source = inputSource(context, node.name, data);
		const items = source ? outputAt(context, source).items : [];
		const [link = 0] = [output.pairedItem ?? []].flat();
		const itemIndex = typeof link === 'number' ? link : link.item;
		const agent = { node, index: from.previousNodeRun ?? 0, data };
		// An agent that is its own ancestor by a wrong link must not be followed for ever.
		known.set(output, []);
		const turns = [
			...behind({ source, index: itemIndex }),
			{ agent, output, items, itemIndex, source },
		];
		known.set(output, turns);
		return turns;
	};

	const isFromAgent = ({ source }: { source: ISourceData }) => agents.has(source.previousNode);
	const behind = (place: ItemPlace): AgentTurn[] => {
		const nearest = agents.size > 0 ? [...ancestors(context, place, isFromAgent)] : [];
		const turns = nearest
			.filter(isFromAgent)
			.flatMap(({ item, source }) => known.get(item) ?? turnsUpTo(item, source));
		return [...new Set(turns)];
	};
	return behind;
}
