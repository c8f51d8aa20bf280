import { Counter, Gauge, Registry } from 'prom-client';
import type { Counts } from '../core/trail/tally';
import type { TrailReader } from '../store/trail-reader';

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/** A store's figures in Prometheus's text format. Each label takes its values from a fixed list. */
export async function metricsOf(trail: TrailReader): Promise<string> {
	const registry = new Registry();
	const named = (name: string, help: string) => ({
		name: `agent_gates_${name}`,
		help,
		registers: [registry],
	});
	const counter = (name: string, help: string, label: string, counts: Counts) => {
		const metric = new Counter({ ...named(name, help), labelNames: [label] });
		for (const [value, count] of Object.entries(counts)) metric.inc({ [label]: value }, count);
	};
	const gauge = (name: string, help: string, value: number) =>
		new Gauge(named(name, help)).set(value);

	const { decisions, wouldBe, approvals, outcomes, reasons } = await trail.summaryWithPruned();
	const none = { allow: 0, review: 0, abstain: 0, block: 0 };
	counter('decisions_total', 'Decisions, by verdict.', 'verdict', decisions);
	counter(
		'log_only_decisions_total',
		'Decisions of a log-only policy, by the verdict that enforcing would have given.',
		'would_be',
		{ ...none, ...wouldBe },
	);
	counter('approvals_total', 'Answers to reviews, expiries included, by verdict.', 'verdict', {
		allow: 0,
		block: 0,
		...approvals,
	});
	counter('outcomes_total', 'Runs of released calls, by status.', 'status', {
		succeeded: 0,
		failed: 0,
		unknown: 0,
		...outcomes,
	});
	counter(
		'reasons_total',
		'Records that name a reason, by its code.',
		'code',
		Object.fromEntries(reasons.map(({ code, count }) => [code, count])),
	);

	const [head, pauses, oldest] = [
		await trail.head(),
		await trail.pauses(),
		await trail.oldestPending(),
	];
	const workflows = pauses.filter(({ workflowId }) => workflowId !== undefined).length;
	gauge('pending_approvals', 'Calls that wait for a person.', await trail.pendingApprovals());
	gauge(
		'oldest_pending_approval_seconds',
		'How long the longest of them has waited.',
		oldest ? Math.max(0, (Date.now() - oldest) / 1000) : 0,
	);
	gauge('paused', 'Whether all writes are paused.', pauses.length - workflows);
	gauge('paused_workflows', 'Workflows whose writes are paused on their own.', workflows);
	gauge('records', 'Records in the trail.', head ? head.end.seq - head.start.seq : 0);
	gauge(
		'last_write_timestamp_seconds',
		'When the trail was last written.',
		head ? Date.parse(head.time) / 1000 : 0,
	);
	return await registry.metrics();
}
