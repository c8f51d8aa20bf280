import { NodeConnectionTypes, type INode } from 'n8n-workflow';
import { isObject, type JsonObject, type JsonValue } from '../../../src/base/json/value';
import { isTranscript, readMessages } from '../../../src/core/evidence/transcript';
import type { FeedingItem } from '../../../src/core/run';
import { engineData, workflowGraph } from '../engine';
import { isChatTrigger } from './node-kinds';

const CHAT_INPUT = /^=\{\{\s*\$json\.chatInput\s*\}\}$/;

/** A memory's answer is indexed once, however many calls follow it. */
const known = new WeakMap<object, FeedingItem>();

/**
 * The prompts of earlier turns that memories have given the agents. They are the user's own words
 * only where nothing but a chat can have put them there. Any others are untrusted text.
 */
export function rememberedInputs(context: object): FeedingItem[] {
	const { runData } = engineData(context).resultData;
	return Object.values(workflowGraph(context).nodes).flatMap((node) =>
		(runData[node.name] ?? []).flatMap(({ data }) => {
			const json = data?.[NodeConnectionTypes.AiMemory]?.[0]?.[0]?.json as JsonObject | undefined;
			if (json?.action !== 'loadMemoryVariables') return [];
			if (!known.has(json)) {
				const kind = holdsOnlyTheChat(context, node) ? 'typed' : 'document';
				known.set(json, { node: node.name, kind, json: promptsIn(json.chatHistory) });
			}
			return known.get(json)!;
		}),
	);
}

function promptsIn(history: JsonValue | undefined): string[] {
	const messages = isObject(history) ? Object.values(history).flat() : (history ?? []);
	// The run data holds LangChain's own objects until it is saved.
	const transcript = readMessages(JSON.parse(JSON.stringify(messages)));
	return isTranscript(transcript) ? transcript.userTexts : [];
}

function holdsOnlyTheChat(context: object, memory: INode): boolean {
	const workflow = workflowGraph(context);
	const nodesOf = (names: string[]) => names.flatMap((name) => workflow.getNode(name) ?? []);
	const isPromptedByChat = ({ name, parameters: { promptType, text } }: INode) => {
		const parents = nodesOf(workflow.getParentNodes(name, NodeConnectionTypes.Main, 1));
		const asTyped = promptType === 'auto' || CHAT_INPUT.test(String(text));
		return asTyped && parents.length > 0 && parents.every(isChatTrigger);
	};
	const users = nodesOf(workflow.getChildNodes(memory.name, NodeConnectionTypes.AiMemory, 1));
	// Under a key of the author's, another workflow may write to the same memory.
	if (memory.parameters.sessionIdType === 'customKey') return false;
	return users.every((user) => isChatTrigger(user) || isPromptedByChat(user));
}
