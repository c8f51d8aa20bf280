import type {
	IExecuteData,
	IExecuteFunctions,
	INode,
	INodeExecutionData,
	IRunExecutionData,
	ITaskData,
} from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { Snapshots } from '../../../src/base/json/snapshot';
import type { JsonObject } from '../../../src/base/json/value';
import type { Action } from '../../../src/core/action';
import { argumentsOf } from '../../../src/core/evidence/formats/shared';
import { evaluatorFor } from '../actions/evaluator';
import { fingerprinter } from '../actions/fingerprint';
import { profileOfNode } from '../actions/profile';
import { resolvedValue, rewritten } from '../actions/resolvable';
import { resolverFor } from '../actions/resolve';
import { withoutTypedSecrets } from '../actions/typed-secrets';
import { engineData } from '../engine';

const MAX_PARAMETER_BYTES = 4 * 2 ** 20;

/** Among what an expression reads, the function itself has no value. The arguments stand for it. */
const BARE_FROM_AI = /^=\{\{ \$fromAI \}\}$/i;

type Context = Pick<IExecuteFunctions, 'getMode'>;

/** One call, as the tool's expressions see it. */
export interface ToolCall {
	/** As the model knows the tool. */
	name: string;
	args: JsonObject;
	/** What `$fromAI()` reads. */
	input: JsonObject;
	runIndex: number;
	/** `$json` is the first of these, whichever item the call is for. */
	items: INodeExecutionData[];
	source: IExecuteData['source'];
}

export interface ToolReader {
	/** The name that the model knows the tool by, unless the node has many tools. */
	name: string;
	/** Throws if a parameter cannot be resolved. */
	actionOf(call: ToolCall): Action;
	/** Equal for two calls that differ only in what changes by itself, such as the clock. */
	fingerprintOf(call: ToolCall): string;
}

/** Tells what the calls of one tool node do. */
export async function toolReader(context: Context, node: INode): Promise<ToolReader> {
	const profile = await profileOfNode(node);
	const resolver = resolverFor(context, node);
	return {
		name: profile.toolName,
		actionOf(call) {
			const evaluate = evaluatorOf(context, node, call);
			const snapshots = new Snapshots(MAX_PARAMETER_BYTES);
			const rewrites: Finding[] = [];
			const values = resolver.resolve(
				(expression) => resolvedValue(expression, (code) => evaluate(code, 0)),
				(path) => rewrites.push(rewritten(node, path)),
			);
			const resolved: JsonObject = Object(snapshots.copy(values));
			if (snapshots.problem) throw new Error(`A parameter is ${snapshots.problem}.`);
			const action = profile.actionOf(resolved, placeholderValues(node, call.args), call.name);
			if (action.node) action.node.parameters = withoutTypedSecrets(resolved);
			const doubts = [...(action.doubts ?? []), ...rewrites];
			return doubts.length > 0 ? { ...action, doubts } : action;
		},
		fingerprintOf(call) {
			const evaluate = evaluatorOf(context, node, call);
			const expressions = resolver.expressions.map(({ expression }) => expression);
			const value = (expression: string) =>
				BARE_FROM_AI.test(expression)
					? null
					: resolvedValue(expression, (code) => evaluate(code, 0));
			return fingerprinter(call.name, expressions)(value, call.args);
		},
	};
}

/** Version 1 of the older HTTP Request Tool takes one text: JSON, or its only placeholder's value. */
function placeholderValues({ type, typeVersion, parameters }: INode, args: JsonObject): JsonObject {
	if (!type.endsWith('.toolHttpRequest') || typeVersion > 1 || !('input' in args)) return args;
	const values = argumentsOf(args.input);
	if (values.input !== args.input) return values;
	const marks = JSON.stringify(parameters).matchAll(/\{([\w-]+)\}/g);
	return Object.fromEntries(Array.from(marks, ([, name]) => [name, args.input]));
}

/** `$fromAI()` reads the tool's own entry in the run data, so it is given a view that has one. */
function evaluatorOf(context: Context, node: INode, { input, runIndex, items, source }: ToolCall) {
	const { runExecutionData: real } = context as object as { runExecutionData: IRunExecutionData };
	const { resultData } = engineData(context);
	const runs: Array<Partial<ITaskData>> = [];
	runs[runIndex] = { inputOverride: { ai_tool: [[{ json: input }]] } };
	const runData = { ...resultData.runData, [node.name]: runs as ITaskData[] };
	return evaluatorFor(context, node, items, true, {
		runExecutionData: { ...real, resultData: { ...resultData, runData } },
		runIndex,
		executeData: { node, source, data: { main: [items] } },
	});
}
