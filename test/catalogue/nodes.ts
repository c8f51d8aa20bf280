import type { JsonObject } from '../../src/base/json/value';
import { profileOf } from '../../src/catalogue';

const LANGCHAIN = /^(?:tool[A-Z]|mcp|agent|vectorStore|openAi|lmChat|chatTrigger)/;

/** A saved node, from a short form such as `gmailTool@2.1`. */
export function saved(versioned: string, parameters: JsonObject = {}, name = 'Step') {
	const [type, version] = versioned.split('@');
	const source = LANGCHAIN.test(type) ? '@n8n/n8n-nodes-langchain' : 'n8n-nodes-base';
	return { name, type: `${source}.${type}`, typeVersion: Number(version), parameters };
}

export const profile = (...node: Parameters<typeof saved>) => profileOf(saved(...node));

/** The action of a node whose `{{ name }}` expressions resolve to the given values. */
export async function action(
	versioned: string,
	parameters: JsonObject,
	values: JsonObject = {},
	name?: string,
) {
	const found = await profile(versioned, parameters, name);
	const resolved = JSON.parse(JSON.stringify(found.parameters), (_key, value) => {
		if (typeof value !== 'string' || !value.startsWith('=')) return value;
		const whole = /^=\{\{ (\w+) \}\}$/.exec(value);
		if (whole) return values[whole[1]];
		return value.slice(1).replace(/\{\{ (\w+) \}\}/g, (_mark, key) => `${values[key]}`);
	});
	return found.actionOf(resolved, values);
}
