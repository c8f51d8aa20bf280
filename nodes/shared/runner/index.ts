import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { messageOf } from '../../../src/base/text';
import { reasons as policyReasons } from '../../../src/core/policy/reasons';
import { unreachable } from '../../../src/engine/approval/hold';
import type { Plan } from '../../../src/engine/settings';
import { brokenLedger } from '../../../src/engine/memory-ledger';
import { checksNextNode, wiredTo } from '../actions/wiring';
import { workflowGraph } from '../engine';
import { chatOf } from '../evidence/chat';
import { engineFor, executionOf } from '../origin';
import { objectOf, parameter } from '../parameters';
import { policyFor } from '../policy';
import { feedsCheckpoint, sentLinks } from '../review';
import { storeFor } from '../store';
import { addHints, showBrokenPolicy } from './hints';
import { OUTPUT } from './outputs';
import { requestsFor } from './requests';
import { route } from './route';
import { executionState } from './state';
import type { Batch, GateNode } from './types';
import { nodeOf } from '../node';

const DEFAULT_MAX_ATTEMPTS = 3;

/** What every gate does: read the items, have the engine decide and record, and only then route. */
export async function runGate(
	context: IExecuteFunctions,
	gate: GateNode,
): Promise<INodeExecutionData[][]> {
	const batch = batchOf(context);
	const [loading, opening] = await Promise.allSettled([policyFor(context), storeFor(context)]);
	const policy = loading.status === 'fulfilled' ? loading.value : undefined;
	const store = opening.status === 'fulfilled' ? opening.value : undefined;
	const engine = engineFor(
		context,
		opening.status === 'fulfilled' ? opening.value : brokenLedger(opening.reason),
		gate.name,
		loading.status === 'fulfilled'
			? loading.value
			: policyReasons.finding('policy.invalid', messageOf(loading.reason)),
	);

	const releases = gate.name === 'enforceToolCall';
	let canAsk: boolean | undefined;
	const onReview = () => {
		canAsk ??= feedsCheckpoint(context);
		return canAsk ? 'offer' : deadEnd(batch);
	};
	const plan: Plan = {
		stages: gate.stages,
		furtherChecks: async (cases) => policy && store && gate.furtherChecks?.(cases, batch, policy),
		onReview: releases ? onReview : undefined,
	};
	const { items, requests } = await requestsFor(gate, batch, policy, store?.receiptKeys ?? []);
	const { sessionKey } = releases ? chatOf(context) : {};
	if (sessionKey) for (const request of requests) request.sessionKey = sessionKey;
	const outcomes = await engine.decide(requests, plan);

	for (const { request, decision } of releases ? outcomes : []) {
		if (!request.carried) continue;
		if (decision.enforced && decision.verdict !== 'block')
			batch.state.spent[request.carried.callId] = true;
		// n8n saves the state with the execution, and a transcript can be large.
		delete batch.state.evidence[request.carried.callId];
	}
	const needsLinks = canAsk && store && outcomes.some(({ offer }) => offer);
	const linkTo = needsLinks ? await sentLinks(context, store) : undefined;
	const outputs = route(outcomes, items, gate.name, batch, { key: store?.receiptKeys[0], linkTo });
	addHints(batch, outcomes, policy, outputs[OUTPUT.held].length);
	showBrokenPolicy(batch, outcomes);
	return outputs;
}

/** Version 2 refuses a call that would leave by Review and go nowhere, unless someone is building. */
function deadEnd({ context, state }: Batch) {
	const { name, typeVersion } = nodeOf(context);
	if (typeVersion < 2 || state.trial) return;
	if (wiredTo(workflowGraph(context), name, OUTPUT.held).length > 0) return;
	return unreachable(
		'The call needs review, and nothing is connected to Review. Connect a message there, and then an Approval Checkpoint.',
	);
}

function batchOf(context: IExecuteFunctions): Batch {
	const { maxAttempts } = objectOf(parameter(context, 'options'));
	return {
		context,
		node: nodeOf(context).name,
		executionId: executionOf(context).executionId,
		now: Date.now(),
		state: executionState(context),
		wired: checksNextNode(nodeOf(context)),
		routeReplies: parameter(context, 'onNoCall') === 'route',
		maxAttempts: Number(maxAttempts ?? DEFAULT_MAX_ATTEMPTS),
	};
}
