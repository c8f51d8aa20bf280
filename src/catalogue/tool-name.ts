import { plainText } from './authored';
import type { SavedNode } from './types';

const MAX_LENGTH = 64;

/** The last version of each tool that takes its name from a parameter. */
const NAMED_BY_PARAMETER: Array<[type: RegExp, lastVersion: number, parameter: string]> = [
	[/^toolWorkflow$/, 2.1, 'name'],
	[/^toolCode$/, 1.1, 'name'],
	[/^toolVectorStore$/, 1, 'name'],
	[/^(?:chatHubV|v)ectorStore/, 1.2, 'toolName'],
];

/** These keep the name of their LangChain class, whatever the node is called. */
const CONSTANT_NAMES = new Map([
	['toolSerpApi', 'search'],
	['toolSearXng', 'searxng-search'],
	['toolWolframAlpha', 'wolfram_alpha'],
]);

export const isToolkit = (type: string) => /^mcp\w*ClientTool$/.test(type);

/** The name under which an agent sees a node, or the start of the names of a toolkit's tools. */
export function toolNameOf({ name, typeVersion, parameters }: SavedNode, type: string): string {
	if (isToolkit(type)) return `${name.replace(/[^a-zA-Z0-9]/g, '_')}_`;
	if (type === 'toolThink' && typeVersion === 1) return 'thinking_tool';
	const named = NAMED_BY_PARAMETER.find(([types, last]) => types.test(type) && typeVersion <= last);
	const given = CONSTANT_NAMES.get(type) ?? (named && plainText(parameters[named[2]]));
	if (given) return given;
	const plain = name.replace(/[^a-zA-Z0-9_-]+/g, '_');
	return plain.length > MAX_LENGTH ? plain.slice(0, MAX_LENGTH).replace(/[_-]+$/, '') : plain;
}
