import { stringify, type Options } from 'csv-stringify/sync';
import { clip } from '../../base/text';
import type { Entry } from '../../core/trail/entry';
import { codesOf, asText } from '../../core/trail/describe';

const COLUMNS: Record<string, (entry: Entry) => unknown> = {
	seq: ({ seq }) => seq,
	time: ({ record }) => record.time,
	kind: ({ record }) => record.kind,
	verdict: ({ record }) => record.verdict,
	enforced: ({ record }) => record.enforced,
	wouldBe: ({ record }) => record.wouldBe,
	tool: ({ record }) => record.call?.name,
	args: ({ record }) => record.call?.args,
	codes: ({ record }) => codesOf(record),
	messages: ({ record }) => record.reasons?.map(({ message }) => message).join(' '),
	premise: ({ record }) => record.premise,
	counterPosition: ({ record }) => record.counterPosition,
	reply: ({ record }) => record.reply,
	evidence: ({ record }) => record.evidence,
	approver: ({ record }) => record.approver?.name,
	authenticated: ({ record }) => record.approver?.authenticated,
	comment: ({ record }) => record.comment,
	outcome: ({ record }) => record.outcome?.status,
	result: ({ record }) => record.outcome?.result,
	workflowId: ({ record }) => record.workflow?.id,
	workflowName: ({ record }) => record.workflow?.name,
	executionId: ({ record }) => record.executionId,
	node: ({ record }) => record.node,
	gate: ({ record }) => record.gate,
	callId: ({ record }) => record.callId,
	callDigest: ({ record }) => record.callDigest,
	policyDigest: ({ record }) => record.policyDigest,
	id: ({ record }) => record.id,
	hash: ({ hash }) => hash,
};

/** Excel spills a longer text into further cells, each of which could then start a formula. */
const MAX_CELL = 32_000;

// Where the list separator is a semicolon or a tab, a spreadsheet ignores our quotes. A cell can
// then also begin after one of those, or after a line break.
const FORMULA_START = /(^|[;\t\r\n])(?=[ "\u00a0\u3000\ufeff]*[=+\-@＝＋－＠])|^(?=[\t\r\n])/g;
const CONTROL = /[^\P{Cc}\t\r\n]/gu;

const DIALECT: Options = { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ };

export async function* csv(entries: AsyncIterable<Entry>): AsyncGenerator<string> {
	const readers = Object.values(COLUMNS);
	// The byte order mark makes Excel read UTF-8.
	yield stringify([Object.keys(COLUMNS)], { ...DIALECT, bom: true });
	for await (const entry of entries) {
		yield stringify([readers.map((read) => cell(read(entry)))], DIALECT);
	}
}

function cell(value: unknown): string {
	if (value === undefined) return '';
	return clip(asText(value).replace(CONTROL, '\ufffd').replace(FORMULA_START, "$1'"), MAX_CELL);
}
