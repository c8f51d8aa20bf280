import {
	NodeConnectionTypes,
	NodeOperationError,
	type ISupplyDataFunctions,
	type SupplyData,
} from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import type { Decision } from '../../src/core/decision';
import { summarize } from '../../src/core/summary';
import { marked } from '../shared/evidence/run-data/mark';
import { newLoopState } from '../shared/runner/state';
import { restoreItemOfSubAgent } from './agent-item';
import { connect } from './connect';
import { addNews } from './hold/news';
import { Loop } from './loop';
import { servesMcp } from './mcp';
import type { ProtectedTool } from './protected-tool';
import { runHere } from './run';
import { standIn, toolkitOf } from './tool';
import { nodeOf } from '../shared/node';

const { AiTool } = NodeConnectionTypes;

/** The tools as an agent sees them. AI Agent 1 and 2 and the MCP server also call them here. */
export async function supplyData(context: ISupplyDataFunctions): Promise<SupplyData> {
	const node = nodeOf(context);
	const fault = (message: string) => new NodeOperationError(node, message);
	const loop = await Loop.open(context, newLoopState()).catch((error: unknown) =>
		Promise.reject(fault(messageOf(error))),
	);

	const refuse = (decision: Decision) => {
		// A thrown error ends an agent's run, but is how an MCP client learns that a call failed.
		if (!servesMcp(context)) return JSON.stringify({ error: decision.feedback });
		const noReviewer =
			'The call was not run: it needs an approval, which this server cannot ask for.';
		throw fault(decision.verdict === 'review' ? noReviewer : `${decision.feedback}`);
	};

	const run = async (guarded: ProtectedTool, args: unknown, rest: unknown[]) => {
		const json = { tool: guarded.connection.tool.name, args: Object(args) };
		const { index } = context.addInputData(AiTool, [[{ json }]]);
		if (!loop.onlyWatches) restoreItemOfSubAgent(loop);
		const checked = await guarded.check(json.args);
		const { decision } = checked;
		const shown = [[{ json: { verdict: decision.verdict, summary: summarize(decision) } }]];
		if (decision.verdict !== 'allow') {
			context.addOutputData(AiTool, index, shown, marked({ runs: [] }));
			return refuse(decision);
		}
		const ran = await runHere(loop, guarded.connection, checked, rest);
		const output = 'error' in ran ? fault(messageOf(ran.error)) : shown;
		context.addOutputData(AiTool, index, output, marked({ runs: ran.runs }));
		if ('error' in ran) throw ran.error;
		if (ran.isError && servesMcp(context)) throw fault(String(ran.result));
		return ran.result;
	};

	const standIns = (await connect(loop)).map((guarded) => {
		const { connection, schema } = guarded;
		return standIn(connection.tool, schema, (args, ...rest) => run(guarded, args, rest), node.name);
	});
	await addNews(loop, standIns);
	return { response: toolkitOf(standIns) };
}
