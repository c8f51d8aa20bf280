import type { JsonObject } from '../../src/base/json/value';
import { chatOf, mappedChat, type Chat } from '../shared/evidence/chat';
import { isProtectTools, toolNodesOf } from '../shared/evidence/node-kinds';
import type { OpenCall } from '../shared/evidence/open-calls';
import { trustedValues } from '../shared/evidence/trusted';
import { expressionsIn, objectOf, parameter } from '../shared/parameters';
import { DEFAULT_MAX_ATTEMPTS } from './properties';
import { knowsItem, resolveAsRequester, type LoopContext, type Requester } from './requester';
import { nodeOf } from '../shared/node';

/** The node's options and trusted values for one request. */
export interface LoopSettings extends Chat {
	maxAttempts: number;
	trusted(): JsonObject;
	/** They differ between the agent's items, and it does not say which item a call is for. */
	isAmbiguous(): boolean;
}

const PER_ITEM = ['options', 'trustedValues'];

/**
 * @param requester Undefined behind an MCP server.
 * @param parent The call that started this execution, if an agent in another workflow made it.
 */
export function settingsOf(
	context: LoopContext,
	requester?: Requester,
	parent?: OpenCall,
): LoopSettings {
	const { parameters, typeVersion } = nodeOf(context);
	const valueOf = (name: string, itemIndex = requester?.itemIndex ?? 0) =>
		requester
			? resolveAsRequester(context, requester, parameters[name], itemIndex)
			: parameter(context, name);
	const differsByItem = (name: string) =>
		expressionsIn(parameters[name]).length > 0 &&
		new Set(requester?.items.map((_, index) => JSON.stringify(valueOf(name, index)))).size > 1;
	const options = objectOf(valueOf('options'));

	const known =
		requester && typeVersion >= 2 ? (parent?.chat ?? sharedChat(context, requester)) : {};
	let isAmbiguous: boolean | undefined;
	return {
		...mappedChat(options, known, parent?.chat),
		...(requester?.sessionKey && { sessionKey: requester.sessionKey }),
		maxAttempts: Number(options.maxAttempts ?? DEFAULT_MAX_ATTEMPTS),
		trusted: () => trustedValues(valueOf('trustedValues')),
		isAmbiguous: () =>
			(isAmbiguous ??= requester?.itemIndex === undefined && PER_ITEM.some(differsByItem)),
	};
}

/** What the top agent's own Protect Tools maps holds for its sub-agents too. */
function sharedChat(context: LoopContext, requester: Requester): Chat {
	const above = toolNodesOf(context, requester.node.name).filter(isProtectTools);
	const isOnTop = above.some(({ name }) => name === nodeOf(context).name);
	// With an unknown item, one item's values would be taken for another's.
	if (above.length === 0 || isOnTop || !knowsItem(requester)) return chatOf(context);
	const saved = above[0].parameters.options;
	const options = resolveAsRequester(context, requester, saved, requester.itemIndex ?? 0);
	return mappedChat(objectOf(options), chatOf(context));
}
