import type { NodeExecutionHint } from 'n8n-workflow';
import { roleOfGuard, valuesOfRole } from '../../../src/core/guards/roles';
import type { Policy } from '../../../src/core/policy/policy';
import type { Outcome } from '../../../src/engine/conclusion';
import { wiredTo } from '../actions/wiring';
import { workflowGraph } from '../engine';
import { SetUpError } from '../fail-closed';
import { namedTools } from '../hints/names';
import { nameHints, policyWarnings, textHint } from '../hints/policy';
import { answeredQuestions } from '../policy';
import { OUTPUT } from './outputs';
import { SET_UP_FAULTS } from './stamp';
import type { Batch } from './types';
import { isOfType, nodeOf } from '../node';

/** Tells the person in the editor what would otherwise go unnoticed. */
export function addHints(
	batch: Batch,
	outcomes: Outcome[],
	policy: Policy | undefined,
	heldCount: number,
): void {
	const { context, node } = batch;
	const show = (type: NodeExecutionHint['type'], message: string) =>
		context.addExecutionHints({ type, message, location: 'outputPane' });
	const isConnected = (output: number) => wiredTo(workflowGraph(context), node, output).length > 0;

	const fault = firstReason(outcomes, SET_UP_FAULTS);
	if (fault) context.addExecutionHints(textHint('danger', fault.message));
	if (batch.wired && policy && isBlank(policy) && isOfType(nodeOf(context), 'enforceToolCall')) {
		show(
			'warning',
			'Nothing is filled in, so the gate has no rules. Answer a question, or add one.',
		);
	}
	for (const label of idleAnswers(batch, outcomes)) {
		show(
			'warning',
			`<b>${label}</b> checks nothing here, since the next node has no such parameter.`,
		);
	}
	if (!isConnected(OUTPUT.blocked)) {
		show(
			'warning',
			'Nothing is connected to <b>Blocked</b>, so nobody hears of a stopped call. Connect Slack or email, and send <code>gate.summary</code>.',
		);
	}
	if (heldCount > 0 && !isConnected(OUTPUT.held)) {
		show('warning', 'Some items left by the second output, but nothing is connected to it.');
	}
	if (process.env.EXECUTIONS_MODE === 'queue' && nodeOf(context).parameters.store !== 'postgres') {
		show(
			'warning',
			'In queue mode, each worker has an embedded store of its own, so limits and approvals are not shared. Set <b>Store</b> to PostgreSQL.',
		);
	}
	if (nodeOf(context).executeOnce) {
		show(
			'warning',
			'<b>Execute Once</b> drops every item but the first. Switch it off in Settings.',
		);
	}
	if (policy) {
		const tools = namedTools(outcomes.flatMap(({ decision }) => decision.call ?? []));
		context.addExecutionHints(...policyWarnings(context, policy, tools, false));
		// A production run of version 1 has hints only where something is wrong.
		if (batch.state.trial || nodeOf(context).typeVersion >= 2)
			context.addExecutionHints(...nameHints(tools));
	}
}

/**
 * In the editor, a broken policy must not get a green tick. Elsewhere the items leave by Blocked,
 * so that somebody hears of them.
 */
export function showBrokenPolicy({ context, state }: Batch, outcomes: Outcome[]): void {
	const node = nodeOf(context);
	if (!state.trial || node.typeVersion < 2 || context.continueOnFail()) return;
	const broken = firstReason(outcomes, ['policy.invalid']);
	const description = 'Outside the editor, the gate would send these items to Blocked.';
	if (broken) throw new SetUpError(node, broken.message, { description });
}

function isBlank({ layers, givesUnlistedTools, document }: Policy): boolean {
	const hasList = Object.values(document).some((value) => Array.isArray(value) && value.length > 0);
	return layers.length === 1 && !givesUnlistedTools && !hasList;
}

function firstReason(outcomes: Outcome[], codes: string[]) {
	for (const { decision } of outcomes) {
		const reason = decision.reasons.find(({ code }) => codes.includes(code));
		if (reason) return reason;
	}
	return undefined;
}

/** The labels of the answered questions that fit no parameter of the next nodes. */
function idleAnswers({ context, wired }: Batch, outcomes: Outcome[]): string[] {
	const actions = outcomes.map(({ request: { reading } }) =>
		reading?.kind === 'call' ? reading.proposal.action : undefined,
	);
	if (!wired || !actions.every((action) => action?.roles)) return [];
	return (answeredQuestions(context) ?? []).flatMap(({ kind, label }) => {
		const role = roleOfGuard({ kind });
		const isUsed = actions.some(
			(action) => role && valuesOfRole(role, action?.roles ?? []).length > 0,
		);
		return isUsed ? [] : label;
	});
}
