import { hash } from 'node:crypto';
import { isObject } from '../../base/json/value';
import type { AuditRecord } from '../record';
import { isLink, type Link } from './head';
import type { Keyring } from './keys';

/** A record in its place in the chain. One line of a stored batch, and of an export. */
export interface Entry extends Link {
	record: AuditRecord;
	/** The signature, on the last entry of a batch. */
	seal?: string;
}

/** Consecutive records of one execution under one signature. */
export interface TrailBatch {
	records: AuditRecord[];
	end: Link;
	/** The entries, as JSON Lines. */
	text: string;
}

// Small enough that reading one record stays cheap, large enough that signing is.
const BATCH_CHARACTERS = 256 * 1024;

export function chainHash(previous: string, recordJson: string): string {
	return hash('sha256', previous + recordJson);
}

export function sealStatement(trail: string, { seq, hash }: Link): string {
	return `agent-gates seal ${trail} ${seq} ${hash}`;
}

/** Chains records after `from`, and signs them in batches. */
export function* chain(
	records: readonly AuditRecord[],
	trail: string,
	from: Link,
	keyring: Keyring,
): Generator<TrailBatch> {
	let { seq, hash } = from;
	let first = 0;
	let text = '';
	for (const [index, record] of records.entries()) {
		const json = JSON.stringify(record);
		hash = chainHash(hash, json);
		text += `{"seq":${++seq},"hash":"${hash}","record":${json}`;
		if (text.length < BATCH_CHARACTERS && shareExecution(record, records[index + 1])) {
			text += '}\n';
			continue;
		}
		const end = { seq, hash };
		text += `,"seal":"${keyring.sign(sealStatement(trail, end))}"}`;
		yield { records: records.slice(first, index + 1), end, text };
		first = index + 1;
		text = '';
	}
}

export function shareExecution(one: AuditRecord, other: AuditRecord | undefined): boolean {
	return (
		other !== undefined &&
		one.executionId === other.executionId &&
		one.workflow?.id === other.workflow?.id
	);
}

/** Reads a line without checking its hash. Undefined if it is no entry. */
export function parseEntry(line: string): Entry | undefined {
	try {
		const value: unknown = JSON.parse(line);
		return isEntry(value) ? value : undefined;
	} catch {
		return undefined;
	}
}

function isEntry(value: unknown): value is Entry {
	if (!isObject(value) || !isObject(value.record)) return false;
	const sealed = typeof value.seal === 'string';
	return Object.keys(value).length === (sealed ? 4 : 3) && isLink(value);
}
