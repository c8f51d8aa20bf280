import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { memoAsStep } from '../../../base/steps';
import type { Run } from '../../run';

/** What a tool returned, without the wrappers that runtimes put around it. */
export interface Content {
	value: JsonValue;
	/** The runtime or a wrapper marked it as an error, or as not finished. */
	flagged: boolean;
}

const MAX_WRAPPERS = 12;
const MCP_KEYS = new Set(['content', 'structuredContent', 'isError', 'is_error', '_meta']);
/** An MCP server asks for input, or has only begun. Other APIs have a `resultType` too. */
const UNFINISHED_RESULTS = new Set<unknown>(['input_required', 'incomplete', 'task']);
const TEXT_BLOCKS = new Set<unknown>(['text', 'input_text', 'output_text']);
const LONG_INTEGER = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Reads text that holds a JSON object, list or string. Any other text stays as it is. */
export function decode(text: string): JsonValue {
	const json = text.trim();
	if (!/^[[{"]/.test(json)) return text;
	try {
		const value = JSON.parse(json) as JsonValue;
		return LONG_INTEGER.test(json) ? (JSON.parse(quoteLongIntegers(json)) as JsonValue) : value;
	} catch {
		return text;
	}
}

/** A 64-bit id would be rounded as a number, and would then vouch for another id. */
function quoteLongIntegers(json: string): string {
	return json.replace(STRING_OR_NUMBER, (token) =>
		/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
	);
}

export const contentOf = memoAsStep((run: Run): Content => {
	let flagged = run.isError === true;

	const unwrap = (value: JsonValue, depth: number): JsonValue => {
		if (depth > MAX_WRAPPERS) return value;
		if (typeof value === 'string') {
			const decoded = decode(value);
			return decoded === value ? value : unwrap(decoded, depth + 1);
		}
		if (Array.isArray(value)) {
			const parts = value.map((part) => (isObject(part) ? unwrap(part, depth + 1) : part));
			// One wrapped part is the result itself. One row of a query stays a list of rows.
			return parts.length === 1 && parts[0] !== value[0] ? parts[0] : parts;
		}
		if (!isObject(value)) return value;
		flagged ||= isUnfinished(value);
		const inner = wrappedBy(value);
		if (inner === undefined) return value;
		flagged ||= value.isError === true || value.is_error === true || value.status === 'error';
		return unwrap(inner, depth + 1);
	};

	const value = unwrap(run.result, 0);
	return { value, flagged };
});

function isUnfinished(object: JsonObject): boolean {
	const task = isObject(object.task) ? object.task : object;
	const isMcpTask = 'taskId' in task && ('ttl' in task || 'ttlMs' in task);
	return isMcpTask ? task.status !== 'completed' : UNFINISHED_RESULTS.has(object.resultType);
}

function wrappedBy(object: JsonObject): JsonValue | undefined {
	if (object.resultType === 'complete') {
		return object.structuredContent ?? object.content ?? object.result;
	}
	const keys = Object.keys(object);
	// n8n's Code, Workflow and MCP tools under version 3 of the agent.
	if (keys.every((key) => key === 'response' || MCP_KEYS.has(key))) {
		const blocks = Array.isArray(object.content) || keys.length > 1 ? object.content : undefined;
		return object.structuredContent ?? object.response ?? blocks;
	}
	if (object.jsonrpc === '2.0') return object.result;
	// A content block of MCP, Anthropic or OpenAI.
	if (keys.length <= 4 && TEXT_BLOCKS.has(object.type)) {
		return 'id' in object ? undefined : object.text;
	}
	if (object.type === 'resource') return object.resource;
	// A block of Cohere.
	if (object.type === 'document' && keys.length === 2 && isObject(object.document)) {
		return object.document.data;
	}
	// LangChain's ToolMessage, as it is or serialised, which a streaming agent records.
	if (object.type === 'constructor' && 'lc' in object) return object.kwargs;
	return 'tool_call_id' in object ? object.content : undefined;
}
