import {
	NodeConnectionTypes,
	NodeOperationError,
	type ISupplyDataFunctions,
	type SupplyData,
} from 'n8n-workflow';
import type { Decision } from '../../src/core/decision';
import { messageOf } from '../../src/base/text';
import { summarize } from '../../src/core/summary';
import { newLoopState } from '../shared/runner/state';
import { connect } from './connect';
import { servesMcp } from './mcp';
import type { ProtectedTool } from './protected-tool';
import { standIn, toolkitOf } from './tool';

const { AiTool } = NodeConnectionTypes;

/** The tools as an agent sees them. AI Agent version 2 and the MCP server also call them here. */
export async function supplyData(context: ISupplyDataFunctions): Promise<SupplyData> {
	const node = context.getNode();

	const refuse = (decision: Decision) => {
		// A thrown error ends an agent's run, but is how an MCP client learns that a call failed.
		if (!servesMcp(context)) return JSON.stringify({ error: decision.feedback });
		const noReviewer =
			'The call was not run: it needs an approval, which this server cannot ask for.';
		throw new NodeOperationError(
			node,
			decision.verdict === 'review' ? noReviewer : `${decision.feedback}`,
		);
	};

	const run = async (guarded: ProtectedTool, args: unknown, rest: unknown[]) => {
		const json = { tool: guarded.tool.name, args: Object(args) };
		const { index } = context.addInputData(AiTool, [[{ json }]]);
		const { decision, result } = await guarded.call(args, ...rest).catch((error: unknown) => {
			context.addOutputData(AiTool, index, new NodeOperationError(node, messageOf(error)));
			return Promise.reject(error);
		});
		const shown = { verdict: decision.verdict, summary: summarize(decision) };
		context.addOutputData(AiTool, index, [[{ json: shown }]]);
		return decision.verdict === 'allow' ? result : refuse(decision);
	};

	const tools = await connect(context, newLoopState());
	const standIns = tools.map((guarded) =>
		standIn(guarded.tool, guarded.schema, (args, ...rest) => run(guarded, args, rest), node.name),
	);
	return { response: toolkitOf(standIns) };
}
