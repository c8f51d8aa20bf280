import type { JsonObject } from '../../../src/base/json/value';
import { engineData, workflowGraph } from '../engine';
import { fieldText } from '../parameters';
import { isChatTrigger } from './node-kinds';

/** Who is speaking, and what they said. */
export interface Chat {
	sessionKey?: string;
	userMessage?: string;
}

/** What a Chat Trigger received, if one started this execution. No other trigger's text counts. */
export function chatOf(context: object): Chat {
	const { runData } = engineData(context).resultData;
	const trigger = Object.values(workflowGraph(context).nodes).find(
		(node) => isChatTrigger(node) && runData[node.name],
	);
	const json = trigger && runData[trigger.name][0]?.data?.main?.[0]?.[0]?.json;
	const { sessionId, chatInput } = (json ?? {}) as JsonObject;
	const text = (value: JsonObject[string]) =>
		typeof value === 'object' ? undefined : fieldText(value);
	return { sessionKey: text(sessionId), userMessage: text(chatInput) };
}

/**
 * What a node's options map, and for the rest what is known without them.
 * @param parent The chat of the agent that called this workflow as a tool. All that the workflow was
 * given is that agent's writing, so a message mapped from it gives way to the user's own.
 */
export function mappedChat(options: JsonObject, known: Chat, parent?: Chat): Chat {
	const userMessage = fieldText(options.userMessage) ?? known.userMessage;
	return {
		sessionKey: fieldText(options.sessionKey) ?? known.sessionKey,
		userMessage: parent && userMessage !== undefined ? parent.userMessage : userMessage,
	};
}
