import { isUtf8 } from 'node:buffer';
import type { Finding } from '../../base/finding';
import { MAX_DEPTH, parseJson } from '../../base/json/parse';
import { describeType, isObject, type JsonObject } from '../../base/json/value';
import { reasons } from '../../core/proposal/reasons';
import { peek, type Chunks } from './bytes';
import { Splitter, type Piece } from './splitter';

/** An item, or why it cannot be read. `line` is where it starts, from 1. */
export type InputEntry = { line: number } & ({ item: JsonObject } | { finding: Finding });

/** Well above a proposal's limit, since an item may carry a transcript too. */
export const MAX_ITEM_BYTES = 16 * 2 ** 20;
const MAX_ITEM_DEPTH = 2 * MAX_DEPTH;
const LOOKAHEAD_BYTES = 2 ** 16;

const CODES = {
	syntax: 'proposal.malformed',
	'inexact-number': 'proposal.malformed',
	'duplicate-key': 'proposal.ambiguous',
	'too-deep': 'proposal.too-deep',
} as const;

/** Reads JSON Lines, a JSON array or pretty-printed objects, in batches as they arrive. */
export async function* readItems(
	source: Chunks,
	maxBytes = MAX_ITEM_BYTES,
): AsyncIterable<InputEntry[]> {
	const [start, chunks] = await peek(source, isLayoutClear);
	const splitter = new Splitter(isList(start), maxBytes);
	const read = (pieces: Piece[]) => pieces.map((piece) => readPiece(piece, maxBytes));
	for await (const chunk of chunks) yield read(splitter.push(chunk));
	yield read(splitter.end());
}

function firstLines(start: Buffer): string[] {
	// Decoded as a stream, so that half of a byte order mark is not yet a character.
	const text = new TextDecoder().decode(start, { stream: true });
	return text.trim().split(/[\r\n]+/, 2);
}

function isLayoutClear(start: Buffer): boolean {
	const [first, second] = firstLines(start);
	return /^[^[]/.test(first) || second !== undefined || start.length > LOOKAHEAD_BYTES;
}

/** Whether all the input is one array. `[INFO] ready` or `[1, 2]` before other lines is just a bad line. */
function isList(start: Buffer): boolean {
	const [first, second] = firstLines(start);
	if (!first.startsWith('[')) return false;
	return second === undefined || (/^\[\s*(?:$|\{)/.test(first) && !isWholeJson(first));
}

function isWholeJson(line: string): boolean {
	return 'value' in parseJson(line);
}

function readPiece(piece: Piece, maxBytes: number): InputEntry {
	const { line } = piece;
	const refuse = (code: keyof typeof reasons.specs, cause: string): InputEntry => ({
		line,
		finding: reasons.finding(code, `The item at line ${line} ${cause}.`),
	});
	if ('problem' in piece) {
		return piece.problem === 'too-long'
			? refuse('proposal.too-large', `is over the limit of ${maxBytes / 2 ** 20} MB`)
			: refuse('proposal.malformed', 'is missing: the array is cut off before its closing ]');
	}
	if (!isUtf8(piece.bytes)) {
		return refuse('proposal.malformed', 'is not UTF-8 text. Save the file as UTF-8');
	}
	const parsed = parseJson(piece.bytes.toString(), MAX_ITEM_DEPTH);
	if ('problem' in parsed) {
		const detail = parsed.detail.replace(/\(line (\d+)(?=, column \d+\)$)/, (_, within: string) => {
			return `(line ${line + Number(within) - 1}`;
		});
		return refuse(CODES[parsed.problem], `cannot be read as JSON: ${detail}`);
	}
	return isObject(parsed.value)
		? { line, item: parsed.value }
		: refuse('proposal.malformed', `is ${describeType(parsed.value)}, but must be a JSON object`);
}
