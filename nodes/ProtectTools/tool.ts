import { z } from 'zod';
import { COUNTER_POSITION_SCHEMA } from '../../src/core/counter-position/prompt';
import type { Finding } from '../../src/base/finding';
import { isObject, type JsonObject } from '../../src/base/json/value';
import { COUNTER_POSITION_ARGUMENT } from '../../src/core/proposal/draft';
import { reasons } from '../../src/core/tool-call/reasons';

/**
 * The part of a LangChain tool that is used here. Nothing is imported from LangChain or n8n's core,
 * since the host's own copies differ from release to release.
 */
export interface Tool {
	name: string;
	description: string;
	schema: unknown;
	metadata?: Record<string, unknown>;
	/** Runs the tool on input that its schema has already parsed. */
	_call(input: unknown, ...rest: unknown[]): Promise<unknown>;
}

/** The tools of every connected node, with toolkits taken apart. */
export function toolsIn(connected: unknown): Tool[] {
	return [connected].flat().flatMap((supplied) => {
		const { getTools } = supplied as { getTools?(): Tool[] };
		return getTools ? getTools.call(supplied) : (supplied as Tool);
	});
}

/** Newer releases of n8n take this for a toolkit by its shape, and older ones flatten the list. */
export function toolkitOf(tools: Tool[]): object {
	return Object.assign([...tools], { tools, getTools: () => tools });
}

/** A tool of the same class, name and description, whose calls all go to `run`. */
export function standIn(tool: Tool, schema: unknown, run: Tool['_call'], node: string): Tool {
	const metadata = { ...tool.metadata, sourceNodeName: node };
	// n8n would overwrite an argument named `tool` with the tool's name, as it does for toolkits.
	const isFromToolkit = !argumentNames(schema).includes('tool');
	Object.defineProperty(metadata, 'isFromToolkit', {
		enumerable: true,
		get: () => isFromToolkit,
		set: () => undefined,
	});
	const copy: Tool = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool);
	return Object.assign(copy, { schema, metadata, _call: run, func: run });
}

export function argumentNames(schema: unknown): string[] {
	return Object.keys(isZod(schema, 'ZodObject') ? schema.shape : (Object(schema).properties ?? {}));
}

/** A tool with no schema of its own takes one text, which the model sends as `input`. */
export function takesText({ schema }: Tool): boolean {
	if (!isZod(schema, 'ZodEffects')) return false;
	const inner: unknown = schema.innerType();
	return isZod(inner, 'ZodObject') && Object.keys(inner.shape).join() === 'input';
}

/** The schema of the arguments as the model writes them. */
export function argumentsSchema(tool: Tool): unknown {
	return isZod(tool.schema, 'ZodEffects') && takesText(tool)
		? tool.schema.innerType()
		: tool.schema;
}

/** Drops the arguments that the schema does not name. */
export async function parseToolArguments(
	schema: unknown,
	written: JsonObject,
): Promise<{ args: JsonObject } | { finding: Finding }> {
	const parsed = await (schema as Partial<z.ZodTypeAny>).safeParseAsync?.(written);
	if (!parsed || parsed.success) return { args: parsed ? parsed.data : written };
	const faults = parsed.error.issues.map(({ path, message }) =>
		path.length > 0 ? `${path.join('.')}: ${message}` : message,
	);
	const message = `The arguments do not fit the tool's own schema. ${faults.slice(0, 10).join('; ')}.`;
	return { finding: reasons.finding('schema.invalid', message, { feedback: message }) };
}

/** Undefined if the schema is of a kind that cannot be extended. */
export function withCounterPosition(schema: unknown): unknown {
	if (isZod(schema, 'ZodObject')) {
		// Any value parses, so that a bad one gets the gate's feedback and does not end the agent's run.
		const lenient = zodOf(COUNTER_POSITION_SCHEMA).catch(({ input }: { input: unknown }) => input);
		// The model must still be told that it is required.
		lenient.isOptional = () => false;
		return schema.extend({ [COUNTER_POSITION_ARGUMENT]: lenient });
	}
	if (!isObject(schema) || !isObject(schema.properties)) return undefined;
	const properties = { ...schema.properties, [COUNTER_POSITION_ARGUMENT]: COUNTER_POSITION_SCHEMA };
	const required = [schema.required ?? [], COUNTER_POSITION_ARGUMENT].flat();
	return { ...schema, properties, required };
}

interface TextsSchema {
	description: string;
	properties?: Record<string, TextsSchema>;
	required?: string[];
}

function zodOf({ description, properties, required = [] }: TextsSchema): z.ZodTypeAny {
	if (!properties) return z.string().describe(description);
	const shape = Object.entries(properties).map(([key, inner]) => [
		key,
		required.includes(key) ? zodOf(inner) : zodOf(inner).optional(),
	]);
	return z.object(Object.fromEntries(shape)).describe(description);
}

interface ZodKinds {
	ZodObject: z.AnyZodObject;
	ZodEffects: z.ZodEffects<z.ZodTypeAny>;
}

/** By name, since the host's zod is another copy. */
function isZod<Kind extends keyof ZodKinds>(schema: unknown, kind: Kind): schema is ZodKinds[Kind] {
	return Object(schema)._def?.typeName === kind;
}
