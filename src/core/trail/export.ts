import { isObject } from '../../base/json/value';
import type { RecordFilter } from './filter';
import { isHead, TRAIL_VERSION, type Head } from './head';

const FORMAT = 'agent-gates-trail';

/** What the first line of an export says. A whole trail has a head, and a selection a filter. */
export interface ExportHeader {
	head?: Head;
	filter?: RecordFilter;
}

export function headerLine(header: ExportHeader): string {
	return JSON.stringify({ format: FORMAT, version: TRAIL_VERSION, ...header });
}

/** The head of an export, or a sentence on why the file cannot be verified. */
export function readHeader(value: unknown): { head: Head } | { unusable: string } {
	if (!isObject(value) || value.format !== FORMAT) {
		return {
			unusable:
				'Its first line is not the header of an export. Use the whole output of "agent-gates export --format jsonl".',
		};
	}
	if (value.version !== TRAIL_VERSION) {
		return {
			unusable: 'It has a format that this release cannot read. Update n8n-nodes-agent-gates.',
		};
	}
	if (isHead(value.head)) return { head: value.head };
	return {
		unusable: value.filter
			? 'It is a selection of records, and only a whole chain can be verified. Export again without filters.'
			: 'It has no signed head: the store was empty, or the first line was edited.',
	};
}
