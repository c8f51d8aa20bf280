import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { failure, storeFault } from '../../../src/engine/gates/gate';
import type { Policy } from '../../../src/core/policy/policy';
import { reasons as policyReasons } from '../../../src/core/policy/reasons';
import { messageOf } from '../../../src/base/text';
import { StoreError } from '../../../src/store/error';
import type { Store } from '../../../src/store/store';
import { workflowOf } from '../origin';
import { fieldsOf, parameter } from '../parameters';
import { policyFor } from '../policy';
import { storeFor } from '../store';
import { assessItems, refuseItems } from './cases';
import { addHints } from './hints';
import { decideCases, type Outcome } from './outcomes';
import { OUTPUT } from './outputs';
import { route } from './route';
import { executionState } from './state';
import type { Batch, Case, EvidenceReader, GateNode } from './types';

const DEFAULT_MAX_ATTEMPTS = 3;

const NO_EVIDENCE: EvidenceReader = () => ({ transcript: { runs: [], userTexts: [] } });

/** What every gate does: read the items, assess them, record the decisions, and only then route. */
export async function runGate(
	context: IExecuteFunctions,
	node: GateNode,
): Promise<INodeExecutionData[][]> {
	const items = context.getInputData();
	const batch = batchOf(context);
	const [loading, opening] = await Promise.allSettled([policyFor(context), storeFor(context)]);
	const policy = loading.status === 'fulfilled' ? loading.value : undefined;
	const store = opening.status === 'fulfilled' ? opening.value : undefined;

	const cases =
		loading.status === 'fulfilled'
			? await assessAll(node, items, batch, loading.value, store)
			: refuseItems(
					items,
					batch,
					policyReasons.finding('policy.invalid', messageOf(loading.reason)),
				);

	let outcomes = decideCases(cases, node.gate.name, batch, policy);
	const unrecorded =
		opening.status === 'fulfilled'
			? await record(outcomes, opening.value)
			: storeFault(opening.reason);
	if (unrecorded) {
		for (const { assessment } of cases) assessment.findings.unshift(unrecorded);
		outcomes = decideCases(cases, node.gate.name, batch, policy);
	}

	const outputs = route(outcomes, items, node.gate.name, batch, store?.receiptKeys[0]);
	addHints(context, outcomes, outputs[OUTPUT.held].length);
	return outputs;
}

function batchOf(context: IExecuteFunctions): Batch {
	const { maxAttempts } = fieldsOf(parameter(context, 'options'));
	return {
		context,
		node: context.getNode().name,
		workflow: workflowOf(context),
		executionId: context.getExecutionId(),
		now: Date.now(),
		state: executionState(context),
		routeReplies: parameter(context, 'onNoCall') === 'route',
		maxAttempts: Number(maxAttempts ?? DEFAULT_MAX_ATTEMPTS),
	};
}

/** Without a store the items are still assessed, so that log-only mode passes their calls on. */
async function assessAll(
	node: GateNode,
	items: INodeExecutionData[],
	batch: Batch,
	policy: Policy,
	store: Store | undefined,
): Promise<Case[]> {
	const ready = store && { ...batch, policy, store };
	let cases: Case[] | undefined;
	try {
		const readEvidence = (ready && (await node.gatherEvidence?.(ready))) ?? NO_EVIDENCE;
		cases = assessItems(node, items, batch, {
			policy,
			keys: store?.receiptKeys ?? [],
			readEvidence,
		});
		if (ready) await node.complete?.(cases, ready);
		return cases;
	} catch (error) {
		const fault = error instanceof StoreError ? storeFault(error) : failure(error);
		for (const { assessment } of cases ?? []) assessment.findings.unshift(fault);
		return cases ?? refuseItems(items, batch, fault);
	}
}

/** Answers why the decisions could not be stored, if they could not. */
async function record(outcomes: Outcome[], store: Store): Promise<Finding | undefined> {
	const approvals = outcomes
		.filter(({ decision }) => decision.verdict === 'review')
		.flatMap(({ of }) => of.approval ?? []);
	try {
		await store.commit({ records: outcomes.map((outcome) => outcome.record), approvals });
		return undefined;
	} catch (error) {
		return storeFault(error);
	}
}
