import { isObject, type JsonValue } from '../base/json/value';
import { parameterAt, plainText } from './authored';
import { stockType } from './flow';
import { guessAction } from './guess';
import { callsOut } from './readers/others';
import { isToolkit } from './tool-name';
import type { SavedNode } from './types';

/** Parts of the URLs at which models are asked. */
const MODEL_URLS = [
	...['api.openai.com/', 'api.anthropic.com/', 'generativelanguage.googleapis.com/'],
	...['/chat/completions', '/v1/responses', ':generateContent', ':11434/api/'],
];

/** Whether an HTTP Request asks a well-known model API, and so is a model itself. */
export function callsModelApi(node: SavedNode): boolean {
	const url = plainText(node.parameters.url);
	return stockType(node) === 'httpRequest' && MODEL_URLS.some((part) => url.includes(part));
}

export function holdsN8nApi(node: SavedNode & { credentialTypes: string[] }): boolean {
	const credentials: JsonValue[] = [...node.credentialTypes, node.parameters.nodeCredentialType];
	return /^n8n(?:Tool)?$/.test(stockType(node)) || credentials.includes('n8nApi');
}

/**
 * Whether the workflow shows that a tool only reads, where its effect goes by its name: code that
 * does not call out, or an MCP client whose tools are picked by name, and all named like reads.
 */
export function showsOnlyReads(node: SavedNode): boolean {
	if (stockType(node) === 'toolCode') return !callsOut(node.parameters);
	if (!isToolkit(stockType(node))) return false;
	const { include, includeTools } = node.parameters;
	const names = include === 'selected' && Array.isArray(includeTools) ? includeTools : [];
	return (
		names.length > 0 && names.every((name) => guessAction(plainText(name), {}).effect === 'read')
	);
}

/** The values of a query, if the node splits them at commas after it has resolved them. */
export function commaSeparatedValues(node: SavedNode): string | undefined {
	const values = parameterAt(node.parameters, 'options.queryReplacement');
	// Postgres before 2.5 splits the text first.
	const splitsFirst = stockType(node).startsWith('postgres') && node.typeVersion < 2.5;
	return typeof values === 'string' && !splitsFirst ? values : undefined;
}

/** How a trigger answers its caller, such as `lastNode`. Undefined for a node that has no caller. */
export function responseModeOf(node: SavedNode): string | undefined {
	const { responseMode, options, availableInChat } = node.parameters;
	const type = stockType(node);
	if (type === 'webhook' || type === 'formTrigger') return plainText(responseMode) || 'onReceived';
	if (type !== 'chatTrigger' && type !== 'manualChatTrigger') return undefined;
	const chosen = isObject(options) ? plainText(options.responseMode) : '';
	return chosen || (availableInChat === true ? 'streaming' : 'lastNode');
}

/** Whether a trigger sends what agents write to its caller while they write it. */
export function streamsToCaller(node: SavedNode): boolean {
	return responseModeOf(node) === 'streaming';
}

/** Whether an agent streams its reply when the trigger asks for that. */
export function streamsReplies(node: SavedNode): boolean {
	const isOn = parameterAt(node.parameters, 'options.enableStreaming') !== false;
	return stockType(node) === 'agent' && node.typeVersion >= 2.1 && isOn;
}

/** What an agent remembers stays inside the conversation, so writing it is no side effect. */
export function managesMemory(node: SavedNode): boolean {
	return stockType(node) === 'memoryManager';
}

export function isStickyNote(type: string): boolean {
	return stockType({ type }) === 'stickyNote';
}
