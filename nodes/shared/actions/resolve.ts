import type { INodeParameters } from 'n8n-workflow';
import { joinPath } from '../../../src/base/json/path';
import { isObject, setOwn, type JsonObject, type JsonValue } from '../../../src/base/json/value';

/** Gives the value of an expression as it is saved, with its leading `=`. */
export type Evaluate = (expression: string) => unknown;

export interface ParameterResolver {
	/** Each expression, and the path of the parameter that it stands in. */
	expressions: Array<{ path: string; expression: string }>;
	/**
	 * The parameters, with each distinct expression evaluated once. A result is never evaluated
	 * again. It may hold dates and `undefined`, which `readCall` turns into JSON.
	 */
	resolve(evaluate: Evaluate): JsonObject;
}

type Part = (evaluate: Evaluate) => JsonValue;

/** Prepares a node's saved parameters for being resolved many times. */
export function parameterResolver(saved: INodeParameters | JsonObject): ParameterResolver {
	const expressions: ParameterResolver['expressions'] = [];

	const compile = (value: JsonValue, path: string): Part => {
		if (typeof value === 'string' && value.startsWith('=')) {
			// n8n also makes one backslash of two, so such text is left to it.
			if (!/\{\{|\\/.test(value)) return () => value.slice(1);
			expressions.push({ path, expression: value });
			return (evaluate) => evaluate(value) as JsonValue;
		}
		if (Array.isArray(value)) {
			const parts = value.map((element, index) => compile(element, joinPath(path, index)));
			return (evaluate) => parts.map((part) => part(evaluate));
		}
		if (!isObject(value)) return () => value;
		const parts = Object.entries(value)
			.filter(([key]) => !isEditorCache(value, key))
			.map(([key, inner]) => [key, compile(inner, joinPath(path, key))] as const);
		return (evaluate) => {
			const object: JsonObject = {};
			for (const [key, part] of parts) setOwn(object, key, part(evaluate));
			return object;
		};
	};

	const whole = compile(saved as JsonObject, '');
	return { expressions, resolve: (evaluate) => whole(once(evaluate)) as JsonObject };
}

/** A column mapper keeps a description of every column, which would fill each record. */
function isEditorCache(parameter: JsonObject, key: string): boolean {
	return key === 'schema' && 'mappingMode' in parameter;
}

function once(evaluate: Evaluate): Evaluate {
	const values = new Map<string, unknown>();
	return (expression) => {
		if (!values.has(expression)) values.set(expression, evaluate(expression));
		return values.get(expression);
	};
}
