import { parseJson } from '../../base/json/parse';
import { gateFindings } from './gates';
import { follow, Graph, liveWires, type GraphSummary, type Trails } from './graph';
import { modelTrails, pathFindings, staysUnchecked } from './paths';
import { handsOnLink, linkFindings, linkTrails } from './review-link';
import { RULES, type ScanFinding } from './rules';
import { toolFindings } from './tools';
import { parameterText, workflowsIn, type Workflow, type WorkflowNode } from './workflow';

export const MAX_EXPORT_DEPTH = 256;
/** A sub-workflow that lies deeper counts as one that was not exported. */
const MAX_CALL_DEPTH = 64;
const ORDER = Object.keys(RULES);

interface Analysis {
	findings: ScanFinding[];
	summary: GraphSummary;
}

/** Scans workflows that may call one another. Each is analysed once, however often it is called. */
export class Scanner {
	private readonly byId = new Map<string | undefined, Workflow>();
	private readonly analyses = new Map<Workflow, Analysis>();
	private readonly underWay = new Set<Workflow>();

	constructor(workflows: Workflow[]) {
		for (const workflow of workflows) this.byId.set(workflow.id, workflow);
	}

	findingsIn(workflow: Workflow): ScanFinding[] {
		return this.analyse(workflow).findings;
	}

	private analyse(workflow: Workflow): Analysis {
		const known = this.analyses.get(workflow);
		if (known) return known;
		this.underWay.add(workflow);
		const inline: ScanFinding[] = [];
		const graph = new Graph(workflow, (caller) => this.summaryFor(caller, inline));
		this.underWay.delete(workflow);

		const fromModel = modelTrails(graph);
		const withLink = linkTrails(graph);
		const findings = [
			...pathFindings(graph, fromModel),
			...toolFindings(graph),
			...linkFindings(graph, withLink),
			...gateFindings(graph),
			...inline,
		].sort((one, other) => ORDER.indexOf(one.code) - ORDER.indexOf(other.code));
		const analysis = { findings, summary: summarize(graph, fromModel, withLink) };
		this.analyses.set(workflow, analysis);
		return analysis;
	}

	/** A workflow that is written into the caller has no file, so its findings go to `inline`. */
	private summaryFor(caller: WorkflowNode, inline: ScanFinding[]): GraphSummary | undefined {
		const { source = 'database', workflowId } = caller.parameters;
		const callee =
			source === 'database' ? this.byId.get(parameterText(workflowId)) : writtenInto(caller);
		if (!callee || this.underWay.has(callee) || this.underWay.size > MAX_CALL_DEPTH)
			return undefined;
		const { findings, summary } = this.analyse(callee);
		for (const finding of source === 'database' ? [] : findings) {
			inline.push({ ...finding, node: caller.name, path: [caller.name, ...finding.path] });
		}
		return summary;
	}
}

function writtenInto({ parameters: { source, workflowJson } }: WorkflowNode): Workflow | undefined {
	if (source !== 'parameter') return undefined;
	const parsed = parseJson(parameterText(workflowJson), MAX_EXPORT_DEPTH);
	return 'value' in parsed ? workflowsIn(parsed.value)[0] : undefined;
}

function summarize(graph: Graph, fromModel: Trails, withLink: Trails): GraphSummary {
	const fromInput = follow(
		graph,
		({ type }) => type === 'executeWorkflowTrigger' || type === 'start',
		(node, output) => staysUnchecked(graph, node, output),
	);
	const effects = [...fromInput.keys()].filter((node) => graph.acts(node));
	const node = effects.find((one) => graph.role(one) === 'effect') ?? effects.at(0);
	const ends = graph.nodes.filter(
		(one) => one.hasInput && !liveWires(one).some(({ output }) => output === 0),
	);
	const returns = (trails: Trails) =>
		ends.some((end) => trails.has(end) && staysUnchecked(graph, end, 0));
	return {
		effect: node && { node, role: graph.role(node) },
		returnsInput: returns(fromInput),
		returnsModelOutput: returns(fromModel) || ends.some((end) => graph.isModel(end)),
		returnsReviewLink: ends.some((end) => withLink.has(end) && handsOnLink(graph, end)),
	};
}
