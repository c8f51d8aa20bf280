import {
	generateZodSchema,
	type IExecuteData,
	type IExecuteFunctions,
	type INode,
	type INodeExecutionData,
} from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';
import { quote } from '../../../src/base/text';
import type { Action } from '../../../src/core/action';
import type { EditContext } from '../../../src/engine/approval/edit';
import { engineData, workflowGraph } from '../engine';
import { fromAiArguments, fromAiKeys, unshadowed } from '../evidence/from-ai';
import { isSubAgent } from '../evidence/node-kinds';
import { toolReader } from '../evidence/tool-action';
import { executionState } from '../runner/state';

type Context = Pick<IExecuteFunctions, 'getMode' | 'getExecutionId'>;

/** Where an agent made a call that is held: all that the tool's expressions read beside its arguments. */
export interface ToolSite {
	/** The names of the Protect Tools node, of the tool's node, and of the tool as the model sees it. */
	holder: string;
	node: string;
	tool: string;
	isNodeAsTool: boolean;
	items: INodeExecutionData[];
	source: IExecuteData['source'];
}

/** What the tool must be given, for it to read these arguments. */
export function inputAt(context: object, site: ToolSite, args: JsonObject): JsonObject {
	const node = workflowGraph(context).nodes[site.node];
	return unshadowed(args, site.isNodeAsTool ? fromAiKeys(node) : []);
}

/**
 * What the tool would do with these arguments now. Rejects if a parameter cannot be resolved.
 * @param held The action as it was held, which tells what no parameter does.
 */
export async function actionAt(
	context: Context,
	site: ToolSite,
	args: JsonObject,
	held: Action | undefined,
): Promise<Action | undefined> {
	const { nodes } = workflowGraph(context);
	if (isSubAgent(nodes[site.node])) return held;
	const reader = await toolReader(context, nodes[site.node]);
	const input = inputAt(context, site, args);
	const call = {
		...site,
		name: site.tool,
		args,
		input: site.isNodeAsTool ? input : { query: input },
		runIndex: engineData(context).resultData.runData[site.node]?.length ?? 0,
	};
	const action = { ...reader.actionOf(call), fingerprint: reader.fingerprintOf(call) };
	return { ...forVersion(nodes[site.holder], action), schema: held?.schema };
}

/** Version 1 of Protect Tools lists each tool in its policy, so a doubt about the effect stops none. */
export function forVersion({ typeVersion }: INode, action: Action): Action {
	if (typeVersion >= 2) return action;
	return { ...action, doubts: action.doubts?.filter(({ about }) => about !== 'effect') };
}

/** Resolves a reviewer's edit of a call that Protect Tools held in this execution. */
export function editResolver(context: Context): EditContext['resolve'] {
	return async ({ callId, offer }, args) => {
		const { toolSites, holds } = executionState(context);
		const site = toolSites?.[callId];
		if (!site) return undefined;
		if (holds?.[callId]) assertFits(workflowGraph(context).nodes[site.node], args);
		return await actionAt(context, site, args, offer.action);
	};
}

/** Arguments that the tool cannot take are refused while the reviewer can still mend them. */
function assertFits(node: INode, args: JsonObject): void {
	const taken = fromAiArguments(node);
	if (taken.length === 0) return;
	const stray = Object.keys(args).find((name) => !fromAiKeys(node).includes(name));
	if (stray !== undefined) throw new Error(`The tool has no argument ${quote(stray)}.`);
	for (const argument of taken) {
		const { error } = generateZodSchema(argument).safeParse(args[argument.key]);
		if (error) throw new Error(`${quote(argument.key)}: ${error.issues[0].message}.`);
	}
}
