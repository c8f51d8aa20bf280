import type { INode, INodeParameters } from 'n8n-workflow';
import { joinPath } from '../../../src/base/json/path';
import { isObject, setOwn, type JsonObject, type JsonValue } from '../../../src/base/json/value';
import { workflowGraph } from '../engine';

/** Gives the value of an expression as it is saved, with its leading `=`. */
export type Evaluate = (expression: string) => unknown;

export interface ParameterResolver {
	/** Each expression, and the path of the parameter that it stands in. */
	expressions: Array<{ path: string; expression: string }>;
	/**
	 * The parameters, with each distinct expression evaluated once. A result is never evaluated
	 * again. It may hold dates and `undefined`, which `readCall` turns into JSON.
	 * `onRewrite` hears of a query that the node will send as another text than the one given here.
	 */
	resolve(evaluate: Evaluate, onRewrite?: (path: string) => void): JsonObject;
}

type Part = (evaluate: Evaluate, onRewrite: (path: string) => void) => JsonValue;

const SNIPPET = /\{\{[\s\S]*?\}\}/g;

/** The resolver for a node of the running workflow. */
export function resolverFor(
	context: object,
	node: Pick<INode, 'type' | 'typeVersion' | 'parameters'>,
): ParameterResolver {
	const { description } = workflowGraph(context).nodeTypes.getByNameAndVersion(
		node.type,
		node.typeVersion,
	);
	const queries = description.properties.filter(
		({ typeOptions }) => typeOptions?.editor === 'sqlEditor',
	);
	return parameterResolver(
		node.parameters,
		queries.map(({ name }) => name),
	);
}

/**
 * Prepares a node's saved parameters for being resolved many times.
 * @param queries The parameters whose `{{ }}` the node fills in itself, though they have no `=`.
 */
export function parameterResolver(
	saved: INodeParameters | JsonObject,
	queries: readonly string[] = [],
): ParameterResolver {
	const expressions: ParameterResolver['expressions'] = [];

	const compile = (value: JsonValue, path: string): Part => {
		if (typeof value === 'string' && value.startsWith('=')) {
			// n8n also makes one backslash of two, so such text is left to it.
			if (!/\{\{|\\/.test(value)) return () => value.slice(1);
			expressions.push({ path, expression: value });
			return (evaluate, onRewrite) => {
				const resolved = evaluate(value) as JsonValue;
				// The node would go on to evaluate what the value holds.
				if (queries.includes(path) && hasSnippet(`${resolved}`)) onRewrite(path);
				return resolved;
			};
		}
		if (typeof value === 'string' && queries.includes(path)) {
			for (const [snippet] of value.matchAll(SNIPPET)) {
				expressions.push({ path, expression: `=${snippet}` });
			}
			return (evaluate, onRewrite) => fillQuery(value, evaluate, () => onRewrite(path));
		}
		if (Array.isArray(value)) {
			const parts = value.map((element, index) => compile(element, joinPath(path, index)));
			return (evaluate, onRewrite) => parts.map((part) => part(evaluate, onRewrite));
		}
		if (!isObject(value)) return () => value;
		const parts = Object.entries(value)
			.filter(([key]) => !isEditorCache(value, key))
			.map(([key, inner]) => [key, compile(inner, joinPath(path, key))] as const);
		return (evaluate, onRewrite) => {
			const object: JsonObject = {};
			for (const [key, part] of parts) setOwn(object, key, part(evaluate, onRewrite));
			return object;
		};
	};

	const whole = compile(saved as JsonObject, '');
	return {
		expressions,
		resolve: (evaluate, onRewrite = () => {}) =>
			whole(evaluatingOnce(evaluate), onRewrite) as JsonObject,
	};
}

function hasSnippet(text: string): boolean {
	const opening = text.indexOf('{{');
	return opening >= 0 && text.includes('}}', opening);
}

/**
 * The SQL nodes fill a query in with `String.replace`, one snippet after another. That expands
 * `$'` and its like in a value, and takes a snippet inside a value for the query's own.
 */
function fillQuery(query: string, evaluate: Evaluate, onRewrite: () => void): string {
	let isRewritten = false;
	const filled = query.replace(SNIPPET, (snippet) => {
		const value = String(evaluate(`=${snippet}`));
		isRewritten ||= /\$['`&$]/.test(value);
		return value;
	});
	if (isRewritten || query.match(SNIPPET)?.some((snippet) => filled.includes(snippet))) onRewrite();
	return filled;
}

/** A column mapper keeps a description of every column, which would fill each record. */
function isEditorCache(parameter: JsonObject, key: string): boolean {
	return key === 'schema' && 'mappingMode' in parameter;
}

export function evaluatingOnce(evaluate: Evaluate): Evaluate {
	const values = new Map<string, unknown>();
	return (expression) => {
		if (!values.has(expression)) values.set(expression, evaluate(expression));
		return values.get(expression);
	};
}
