import type { IExecuteData } from 'n8n-workflow';
import { stackOf, withErrand } from '../../shared/later';
import { actionAt, type ToolSite } from '../../shared/review/tool-calls';
import { executionState } from '../../shared/runner/state';
import type { ToolConnection } from '../connection';
import { engineCall } from '../engine-request';
import type { Loop } from '../loop';
import type { CheckedCall } from '../protected-tool';
import { currentRun } from '../requester';
import type { Hold } from './state';
import { nodeOf } from '../../shared/node';

/** Keeps what an offered call needs later, and in version 2 queues the run that goes on with it. */
export async function beginHold(
	loop: Loop,
	connection: ToolConnection,
	{ callId, run }: Pick<CheckedCall, 'callId' | 'run'>,
): Promise<void> {
	const { context, conversation } = loop;
	const [state, current, node] = [executionState(context), currentRun(context), nodeOf(context)];
	const items = current.data.main[0] ?? [];
	const site: ToolSite = {
		holder: node.name,
		node: connection.node.name,
		tool: run.tool,
		isNodeAsTool: connection.isNodeAsTool,
		// A lone item may be rewritten for the next call. A longer list is shared by all its calls.
		items: items.length === 1 ? [{ ...items[0] }] : items,
		source: current.source,
	};
	(state.toolSites ??= {})[callId] = site;

	const { requester, owner } = conversation;
	const { way, advice } = loop.holding() ?? {};
	if (!way || !requester) return;
	const hold: Hold = {
		callId,
		way,
		advice,
		site,
		requester: { ...requester, sessionKey: owner.sessionKey },
	};
	(state.holds ??= {})[callId] = hold;

	const stack = stackOf(context);
	if (way === 'wait') {
		// After the other calls of the agent's round, so that those run first and share one page.
		const { agent = current } = engineCall(context, current) ?? {};
		stack.splice(Math.max(0, stack.indexOf(agent)), 0, withErrand(current, { callId }));
	} else {
		const entry: IExecuteData = {
			node: { ...node, rewireOutputLogTo: undefined },
			data: { main: [site.items] },
			source: site.source,
			metadata: {
				preserveSourceOverwrite: true,
				preservedSourceOverwrite: requester.source ?? undefined,
			},
		};
		stack.push(withErrand(entry, { callId, isLast: true }));
	}
	// Without a fingerprint the call is not released.
	const action = await actionAt(context, site, run.args, run.action).catch(() => undefined);
	hold.fingerprint = action?.fingerprint;
}
