import { randomUUID } from 'node:crypto';
import type { INode, ISupplyDataFunctions, IWorkflowExecuteAdditionalData } from 'n8n-workflow';
import { digest } from '../../src/base/digest';

const MCP_TRIGGER = '@n8n/n8n-nodes-langchain.mcpTrigger';

/** What n8n sets on a sub-node's context, but leaves out of its type. */
interface Hidden {
	parentNode?: INode;
	additionalData?: IWorkflowExecuteAdditionalData;
}

export function servesMcp(context: object): boolean {
	return (context as Hidden).parentNode?.type === MCP_TRIGGER;
}

/**
 * An MCP server runs its tools before n8n has made an execution, so the client's session stands in
 * for one. Its id lets anyone join the session, and is kept out of the records.
 */
export function mcpSession(context: Pick<ISupplyDataFunctions, 'getWorkflowDataProxy'>): string {
	const request = (context as Hidden).additionalData?.httpRequest;
	// A worker has no request, and is given its headers as the item.
	const { headers } = request ?? context.getWorkflowDataProxy(0).$json;
	const id = request?.query.sessionId ?? Object(headers)['mcp-session-id'] ?? randomUUID();
	return `mcp-${digest(String(id)).slice(-32)}`;
}
