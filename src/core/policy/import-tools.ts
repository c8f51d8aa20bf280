import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { PolicyError } from './error';

const EXPECTED = 'Paste the answer to an MCP tools/list request, or an OpenAI tools array.';

/** Turns pasted tool definitions into policy entries with a name and a schema. */
export function importTools(definitions: JsonValue): JsonObject[] {
	let value = definitions;
	if (typeof value === 'string') {
		const parsed = parseJson(value.trim());
		if ('problem' in parsed) throw mistake(`It cannot be read as JSON: ${parsed.detail}.`);
		value = parsed.value;
	}
	if (isObject(value) && isObject(value.result)) value = value.result;
	if (isObject(value)) value = value.tools;
	if (!Array.isArray(value)) throw mistake(`It holds no list of tools. ${EXPECTED}`);
	return value.map(entryOf);
}

function entryOf(definition: JsonValue, index: number): JsonObject {
	const tool = isObject(definition) ? (definition.function ?? definition) : undefined;
	if (!isObject(tool) || typeof tool.name !== 'string') {
		throw mistake(`Tool ${index + 1} has no name. ${EXPECTED}`);
	}
	// The list may come from another party's server, which must not be able to allow every tool.
	if (tool.name.includes('*')) throw mistake(`The name of tool ${index + 1} holds a *. Remove it.`);
	const schema = tool.inputSchema ?? tool.parameters ?? tool.input_schema;
	return schema ? { name: tool.name, schema } : { name: tool.name };
}

function mistake(message: string): PolicyError {
	return new PolicyError([{ key: 'Import Tools', message }]);
}
