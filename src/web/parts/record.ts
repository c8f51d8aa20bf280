import type { Change } from '../../base/json/changes';
import { clip } from '../../base/text';
import type { AuditRecord } from '../../core/record';
import { asText, fateOf } from '../../core/trail/describe';
import { timeOf } from '../../core/trail/filter';
import { markup, type Markup } from '../html';
import { notes, visible } from './text';
import { moment } from './time';

const MAX_LINE = 200;
const MAX_VALUE = 100;
const TONES = { succeeded: 'allow', failed: 'block', unknown: 'review' };

export function badge(record: AuditRecord): Markup {
	const { kind, outcome, wouldBe, verdict } = record;
	const tone = outcome
		? TONES[outcome.status]
		: (wouldBe ?? verdict ?? (kind === 'pause' ? 'block' : 'allow'));
	return markup`<span class="badge ${tone}">${fateOf(record)}</span>`;
}

export function recordSubject({ call, reply, kind, workflow }: AuditRecord): string {
	if (call) return clip(call.name, 80);
	if (kind === 'pause' || kind === 'resume') return workflow ? "A workflow's writes" : 'All writes';
	return reply === undefined ? 'No call' : 'A reply';
}

/** What tells a record from its neighbours in a list. Each part is short. */
export function glanceAt(record: AuditRecord) {
	const { call, reply, approver, approvedBy = approver && [approver], changes, workflow } = record;
	const pairs = Object.entries(call?.args ?? {}).map(
		([key, value]) => `${key}: ${clip(asText(value), MAX_VALUE)}`,
	);
	const causes = new Set(record.reasons?.map(({ rule, code }) => rule ?? code));
	return {
		badge: badge(record),
		time: timeOf(record),
		subject: recordSubject(record),
		detail: clip(call ? pairs.join(', ') : (reply ?? record.comment ?? ''), MAX_LINE),
		workflow: clip(workflow?.name ?? '', 80),
		causes: clip([...causes].join(', '), MAX_LINE),
		by: clip(approvedBy?.map(({ name }) => name).join(' and ') ?? '', MAX_LINE),
		changes: clip(changes?.map(changeText).join(', ') ?? '', MAX_LINE),
	};
}

export type Glance = ReturnType<typeof glanceAt>;

function changeText({ path, from, to }: Change): string {
	const [before, after] = [from, to].map((value) => clip(asText(value), MAX_VALUE) || 'nothing');
	return `${path} from ${before} to ${after}`;
}

export function row(glance: Glance, timeZone: string): Markup {
	const { badge: fate, subject, detail, workflow, causes, by, changes, time } = glance;
	const parts = [workflow, causes, by && `by ${by}`, changes && `edited ${changes}`];
	return markup`<span class="fate">${fate}</span> <span class="what"><b>${visible(subject)}</b> <code>${visible(detail)}</code>
<span class="notes">${notes(parts.map((part) => part && visible(part)))}</span></span> ${moment(time, timeZone)}`;
}
