import type { AuditRecord } from '../record';

export interface RecordFilter {
	workflowId?: string;
	executionId?: string;
	callId?: string;
	tool?: string;
	kind?: AuditRecord['kind'];
	verdict?: AuditRecord['verdict'];
	code?: string;
	/** In milliseconds since 1970. Both ends are included. */
	since?: number;
	until?: number;
}

export function matches(record: AuditRecord, filter: RecordFilter): boolean {
	const { code, since, until } = filter;
	return (
		fits(filter.workflowId, record.workflow?.id) &&
		fits(filter.executionId, record.executionId) &&
		fits(filter.callId, record.callId) &&
		fits(filter.tool, record.call?.name) &&
		fits(filter.kind, record.kind) &&
		fits(filter.verdict, record.verdict) &&
		(code === undefined || !!record.reasons?.some((reason) => reason.code === code)) &&
		(since === undefined || timeOf(record) >= since) &&
		(until === undefined || timeOf(record) <= until)
	);
}

function fits(wanted: string | undefined, value: string | undefined): boolean {
	return wanted === undefined || wanted === value;
}

/** Text that the JSON of every matching record contains, so that others need not be parsed. */
export function needlesOf({ callId, tool, kind, verdict, code }: RecordFilter): string[] {
	return Object.entries({ callId, name: tool, kind, verdict, code })
		.filter(([, value]) => value !== undefined)
		.map(([key, value]) => `"${key}":${JSON.stringify(value)}`);
}

let last = { text: '', time: 0 };

/** A record's time in milliseconds. Neighbours mostly share it, so the last one is remembered. */
export function timeOf({ time }: AuditRecord): number {
	if (time !== last.text) last = { text: time, time: Date.parse(time) || 0 };
	return last.time;
}
