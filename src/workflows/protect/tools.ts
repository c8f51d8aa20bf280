import type { JsonObject } from '../../base/json/value';
import { counted } from '../../base/count';
import { quote } from '../../base/text';
import { VERDICT_BY_EFFECT } from '../by-effect';
import type { WorkflowNode } from '../export';
import { gateOf } from '../graph/gates';
import type { Graph } from '../graph/graph';
import { holdingUnder } from '../graph/holding';
import type { WorkflowScene } from '../graph/scene';
import { exposedTools } from '../graph/ways';
import { draftFor, mayHold, type PolicyDraft } from './draft';
import type { ProtectJob } from './job';
import { protectToolsNode } from './nodes';
import { describeDraft, leftToDecide } from './report';

/** Puts Protect Tools between each agent or MCP server and the tools that it calls directly. */
export async function addProtectTools(job: ProtectJob, scene: WorkflowScene): Promise<void> {
	const { graph } = scene;
	const exposed = exposedTools(graph);
	for (const holder of graph.nodes) {
		if (holder.disabled || gateOf(holder) === 'protectTools') continue;
		// n8n's human review only works between the agent and Protect Tools.
		const tools = [...new Set(holder.tools)].filter(
			(tool) => !gateOf(tool) && !graph.isHumanReview(tool),
		);
		if (tools.some((tool) => exposed.has(tool))) await addUnder(job, scene, holder, tools);
	}
}

async function addUnder(
	job: ProtectJob,
	scene: WorkflowScene,
	holder: WorkflowNode,
	tools: WorkflowNode[],
) {
	const { canvas, report } = job;
	const { graph } = scene;
	const isReviewed = graph.isHumanReview(holder);
	const entries: JsonObject[] = [];
	const lines: string[] = [];
	let asksForReview = tools.some((tool) => graph.profile(tool).isToolkit);
	for (const tool of tools.filter(({ disabled }) => !disabled)) {
		if (goesByName(graph, tool)) {
			if (!isReviewed) report.left.push(guessNote(graph, tool));
			continue;
		}
		const drafted = await draftFor(scene, tool);
		const draft = isReviewed ? withoutReview(drafted) : drafted;
		const { kind, effect } = graph.profile(tool);
		const needsNoEntry = kind === 'subAgent' || (effect === 'read' && !graph.callee(tool));
		if (needsNoEntry && !draft.hold && draft.permits.length === 0) continue;
		entries.push({
			name: graph.profile(tool).toolName,
			...(draft.hold && { description: `Held because ${draft.hold}.`, decision: 'review' }),
			...(draft.schema && { schema: draft.schema }),
			...(draft.guards.length > 0 && { guards: draft.guards }),
		});
		asksForReview ||= mayHold(draft);
		lines.push(`For ${quote(tool.name)}, it ${describeDraft(draft)}.`);
		report.left.push(...leftToDecide(tool, draft));
	}

	// A tool of an MCP server has no entry, nor has one that is added later.
	const rules = { unlistedTools: isReviewed ? 'allow' : VERDICT_BY_EFFECT, tools: entries };
	const holding = asksForReview && !isReviewed ? holdingUnder([holder], 'answerNow') : undefined;
	const name = canvas.add(protectToolsNode(holder.name, rules, job.options, holding));
	if (holding) report.left.push(reviewerNote(name));
	for (const tool of tools) canvas.moveTool(tool.name, holder.name, name);
	canvas.connect(name, 0, holder.name, 'ai_tool');
	canvas.layout.placeAbove(name, holder.name, namesOf(tools), namesOf(withParts(tools)));
	report.done.push(
		[
			`${quote(name)} stands between ${quote(holder.name)} and its ${counted(tools.length, 'tool')}.`,
			...lines,
		].join(' '),
	);
}

function reviewerNote(name: string): string {
	return `A call that ${quote(name)} holds shows only in the console and to Agent Gates Trigger. To send its link at once, set Tell the Reviewer By to A Message Tool, and connect one.`;
}

/** Nothing but a name tells what it does, and that says "read" or is only known when it runs. */
function goesByName(graph: Graph, tool: WorkflowNode): boolean {
	const isUnseen = graph.flow(tool)?.is === 'call' && !graph.callee(tool);
	return graph.profile(tool).isToolkit || (isUnseen && graph.profile(tool).effect === 'read');
}

function guessNote(graph: Graph, tool: WorkflowNode): string {
	return graph.profile(tool).isToolkit
		? `The tools of ${quote(tool.name)} are judged by their names: reads run, writes go to review, and what destroys is blocked. List those that need other rules.`
		: `${quote(tool.name)} runs because its name says that it reads. Its sub-workflow is not in this file.`;
}

/** A person has approved the call by the time the policy sees it. */
function withoutReview({ guards, permits }: PolicyDraft): PolicyDraft {
	const blocking = guards.filter(({ onFail }) => onFail !== 'review');
	return { guards: blocking, permits: blocking.length > 0 ? permits : [] };
}

function withParts(tools: WorkflowNode[]): WorkflowNode[] {
	const all = new Set(tools);
	for (const { parts } of all) for (const part of parts) all.add(part);
	return [...all];
}

function namesOf(nodes: WorkflowNode[]): string[] {
	return nodes.map(({ name }) => name);
}
