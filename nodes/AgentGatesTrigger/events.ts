import type { JsonObject } from '../../src/base/json/value';
import { matchesName } from '../../src/base/name-pattern';
import { quote } from '../../src/base/text';
import type { AuditRecord } from '../../src/core/record';
import { chatSafe, summarize } from '../../src/core/summary';

const WORDS = {
	allowed: 'Allowed',
	approved: 'Approved',
	blocked: 'Blocked',
	failed: 'Failed',
	held: 'Needs review',
	notApproved: 'Not approved',
	succeeded: 'Succeeded',
	wouldStop: 'Allowed',
};

export type RecordEvent = keyof typeof WORDS;

/** Undefined for a record that is about no call or reply, such as that of a pause. */
export function eventOf({ kind, verdict, wouldBe, outcome }: AuditRecord): RecordEvent | undefined {
	if (kind === 'outcome') return outcome?.status === 'succeeded' ? 'succeeded' : 'failed';
	if (!verdict) return undefined;
	if (verdict === 'review') return 'held';
	if (kind === 'approval') return verdict === 'allow' ? 'approved' : 'notApproved';
	if (verdict !== 'allow') return 'blocked';
	return wouldBe && wouldBe !== 'allow' ? 'wouldStop' : 'allowed';
}

/** One line about a record, safe to post to chat. */
export function headline(record: AuditRecord, event: RecordEvent): string {
	const { verdict = 'allow', enforced = true, reasons = [], outcome, workflow } = record;
	const word = outcome?.status === 'unknown' ? 'Outcome unknown' : WORDS[event];
	const line = summarize({ ...record, verdict, enforced, reasons }, word);
	return workflow?.name ? `${chatSafe(workflow.name, 80)}: ${line}` : line;
}

/** Tells the records that start the workflow. Throws if the settings could never match one. */
export function eventSelector(
	events: string[],
	filters: JsonObject,
): (record: AuditRecord) => boolean {
	const unknown = events.find((event) => !Object.hasOwn(WORDS, event));
	if (events.length === 0 || unknown !== undefined) {
		const fault = unknown === undefined ? 'is empty' : `has ${quote(unknown)}`;
		throw new Error(`Trigger On ${fault}. Choose at least one event from the list.`);
	}
	const [codes, tools, workflows] = ['codes', 'tools', 'workflows'].map((key) =>
		matcherFor(String(filters[key] ?? '')),
	);
	return (record) =>
		// What a triggered execution records would start another, and so on for ever.
		!record.triggered &&
		events.includes(eventOf(record) ?? '') &&
		tools([record.call?.name]) &&
		workflows([record.workflow?.id, record.workflow?.name]) &&
		codes(record.reasons?.map(({ code }) => code) ?? []);
}

function matcherFor(list: string): (names: Array<string | undefined>) => boolean {
	const patterns = list
		.split(/[,\n]/)
		.map((pattern) => pattern.trim().toLowerCase())
		.filter(Boolean);
	return (names) =>
		patterns.length === 0 ||
		names.some((name) => name && patterns.some((one) => matchesName(one, name.toLowerCase())));
}
