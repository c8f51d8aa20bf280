import type { IExecuteFunctions, ITaskData } from 'n8n-workflow';
import { messageOf } from '../../src/base/text';
import { noteOutcomes } from '../../src/engine/approval/close';
import type { Ended } from '../../src/engine/approval/release';
import { progressOf } from '../../src/engine/approval/review';
import type { Ruling } from '../../src/engine/approval/ruling';
import { Engine } from '../../src/engine/engine';
import type { FinishedRun } from '../../src/engine/outcome';
import type { Store } from '../../src/store/store';
import { hooksOf, workflowGraph } from '../shared/engine';
import { chatOf } from '../shared/evidence/chat';
import { executionOf, originOf } from '../shared/origin';
import { sightingsIn, type SideEffectSighting } from './side-effect';
import { isOfType, nodeOf } from '../shared/node';

/** Watches the nodes that run after the checkpoint, and records what came of each released call. */
export function recordOutcomes(context: IExecuteFunctions, store: Store, ended: Ended[]): void {
	const released = ended.map(({ ruling }) => ruling).filter(({ findings }) => !findings.length);
	const hooks = hooksOf(context);
	if (!hooks || released.length === 0) return;
	const unseen = new Map(released.map((ruled) => [ruled.callId, ruled]));
	const later = new Set(context.getChildNodes(nodeOf(context).name).map(({ name }) => name));
	/** Those that a Record Outcome node should get to, by the node that ran them. */
	const deferred: Array<[node: string, runs: FinishedRun[]]> = [];
	const scope = executionOf(context);
	const record = async (node: string, runs: FinishedRun[]) => {
		const origin = { ...originOf(context), node };
		if (runs.length > 0) await new Engine({ ledger: store, origin, scope }).recordRun(runs);
	};

	const afterNode = async (name: string, run: ITaskData) => {
		if (unseen.size === 0 || !later.has(name) || run.executionStatus === 'waiting') return;
		const sightings = await sightingsIn(context, workflowGraph(context).nodes[name], run);
		const runs = sightings.flatMap((seen) => {
			const ruled = unseen.get(seen.callId);
			unseen.delete(seen.callId);
			return ruled ? finished(context, ruled, seen) : [];
		});
		if (!run.error && leadsToRecordOutcome(context, name)) deferred.push([name, runs]);
		else await record(name, runs);
	};
	const atEnd = async () => {
		const owed = [
			...unseen.keys(),
			...deferred.flatMap(([, runs]) => runs.map((one) => one.callId)),
		];
		const held = (await store.held(owed)).filter((approval) => !progressOf(approval).outcome);
		const open = new Set(held.map(({ callId }) => callId));
		for (const [name, runs] of deferred) {
			await record(
				name,
				runs.filter(({ callId }) => open.delete(callId)),
			);
		}
		const outcomes = new Map([...open].map((callId) => [callId, 'unseen' as const]));
		if (open.size > 0) await store.transaction((books) => noteOutcomes(books, outcomes));
	};
	// A handler that rejected would fail an execution whose side effect has run.
	const log = (error: unknown) =>
		context.logger.error(`The outcome of an approved call was not recorded: ${messageOf(error)}`);
	hooks.addHandler('nodeExecuteAfter', (name, run) => afterNode(name, run).catch(log));
	// After a stop, a node may still be at work, and the outcome is recorded as unknown.
	hooks.addHandler(
		'workflowExecuteAfter',
		({ status }) => status === 'canceled' || atEnd().catch(log),
	);
}

function finished(
	context: IExecuteFunctions,
	ruled: Ruling,
	seen: SideEffectSighting,
): FinishedRun {
	const { callId, call, offer, progress } = ruled;
	const { state, result, isCertain } = seen;
	const action = progress.amendment ? undefined : offer.action;
	const run = { tool: call.name, args: call.args, result, id: callId, action };
	if (state === 'unknown') return { callId, run, isUnknown: true };
	const sessionKey =
		offer.bases.find(({ conversation }) => conversation)?.conversation?.sessionKey ??
		chatOf(context).sessionKey;
	// Later nodes of this execution read the node's run from n8n, so only later turns need it stored.
	const conversation =
		isCertain && sessionKey ? { ...executionOf(context), sessionKey } : undefined;
	return { callId, run: { ...run, isError: state === 'failed' }, conversation };
}

function leadsToRecordOutcome(context: IExecuteFunctions, name: string): boolean {
	const { nodes } = workflowGraph(context);
	return context
		.getChildNodes(name)
		.map((child) => nodes[child.name])
		.some((node) => isOfType(node, 'auditTrail') && node.parameters.operation === 'recordOutcome');
}
