import { isObject } from '../../base/json/value';
import { clip } from '../../base/text';
import type { AuditRecord } from '../../core/record';
import { asText } from '../../core/trail/describe';

const MAX_TEXT = 4000;
const MAX_KEY = 200;
const MAX_LISTED = 50;

/** A value that is too long for a page, as the start of its text. */
function shortened(value: unknown): unknown {
	const text = asText(value);
	if (text.length <= MAX_TEXT) return value;
	return `${clip(text, MAX_TEXT)} (cut here: the record has ${text.length} characters)`;
}

/** An object keeps its keys, so that it is still shown part by part. */
function abridged<Value>(value: Value): Value {
	if (!isObject(value)) return shortened(value) as Value;
	const entries = Object.entries(value);
	if (entries.length > MAX_LISTED) return { '…': shortened(value) } as Value;
	const parts = entries.map(([key, part]) => [clip(key, MAX_KEY), shortened(part)]);
	return Object.fromEntries(parts) as Value;
}

/** The record with its long parts cut, and whether a list lost entries. */
export function abridgedRecord(record: AuditRecord): { record: AuditRecord; isCut: boolean } {
	let isCut = false;
	const some = <Item>(items: Item[] | undefined) => {
		isCut ||= (items?.length ?? 0) > MAX_LISTED;
		return items?.slice(0, MAX_LISTED).map(abridged);
	};
	const { call, outcome } = record;
	const shorter = {
		...record,
		call: call && { name: abridged(call.name), args: abridged(call.args) },
		outcome: outcome && abridged(outcome),
		premise: abridged(record.premise),
		counterPosition: abridged(record.counterPosition),
		evidence: some(record.evidence),
		missing: some(record.missing),
		reasons: some(record.reasons),
		changes: some(record.changes),
	};
	return { record: shorter, isCut };
}
