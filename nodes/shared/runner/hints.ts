import type { IConnections, IExecuteFunctions, NodeExecutionHint } from 'n8n-workflow';
import { chatSafe } from '../../../src/core/summary';
import type { Outcome } from '../../../src/engine/engine';
import { OUTPUT } from './outputs';
import { SET_UP_FAULTS } from './route';

/** Tells the person in the editor what would otherwise go unnoticed. */
export function addHints(context: IExecuteFunctions, outcomes: Outcome[], heldCount: number): void {
	const show = (type: NodeExecutionHint['type'], message: string) =>
		context.addExecutionHints({ type, message, location: 'outputPane' });

	const fault = outcomes
		.find(({ record }) => record.reasons?.some(({ code }) => SET_UP_FAULTS.includes(code)))
		?.decision.reasons.find(({ code }) => SET_UP_FAULTS.includes(code));
	if (fault) show('danger', chatSafe(fault.message, 1000));
	if (!isConnected(context, OUTPUT.blocked)) {
		show(
			'warning',
			'Nothing is connected to <b>Blocked</b>, so nobody hears of a stopped call. Connect Slack or email, and send <code>gate.summary</code>.',
		);
	}
	if (heldCount > 0 && !isConnected(context, OUTPUT.held)) {
		show('warning', 'Some items left by the second output, but nothing is connected to it.');
	}
	if (
		process.env.EXECUTIONS_MODE === 'queue' &&
		context.getNode().parameters.store !== 'postgres'
	) {
		show(
			'warning',
			'In queue mode, each worker has an embedded store of its own, so limits and approvals are not shared. Set <b>Store</b> to PostgreSQL.',
		);
	}
	if (context.getNode().executeOnce) {
		show(
			'warning',
			'<b>Execute Once</b> drops every item but the first. Switch it off in Settings.',
		);
	}
}

function isConnected(context: IExecuteFunctions, output: number): boolean {
	// n8n offers no call that tells one output's connections from another's.
	const { workflow } = context as { workflow?: { connectionsBySourceNode?: IConnections } };
	const { name } = context.getNode();
	const connections = workflow?.connectionsBySourceNode;
	if (!connections) return context.getChildNodes(name).length > 1;
	return (connections[name]?.main?.[output]?.length ?? 0) > 0;
}
