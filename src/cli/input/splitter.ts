/** The bytes of what should be one JSON value, or why there are none. */
export type Piece = { line: number } & ({ bytes: Buffer } | { problem: 'too-long' | 'unclosed' });

const byteOf = (character: string) => character.charCodeAt(0);
const [LF, CR, TAB, SPACE, QUOTE, BACKSLASH, COMMA] = [...'\n\r\t "\\,'].map(byteOf);
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = [...'{}[]'].map(byteOf);
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const BEFORE_VALUE = [...'{[,:'].map(byteOf);
const AFTER_VALUE = [...'}],:'].map(byteOf);

interface OpenPiece {
	line: number;
	indent: number;
	parts: Buffer[];
	length: number;
	/** Where its unindented lines start. If its brackets never close, each was a value of its own. */
	seams: Array<{ line: number; offset: number }>;
}

/**
 * Cuts a stream into JSON values: lines, pretty-printed objects, or the elements of one array.
 * It only counts brackets, and leaves the judging to the parser. Where the brackets of a value do
 * not close, the layout tells where the next one starts, so a broken value takes no other with it.
 */
export class Splitter {
	private list: 'none' | 'expected' | 'open';
	private piece?: OpenPiece;
	private line = 1;
	private indent = 0;
	private isLineStart = true;
	private depth = 0;
	private inString = false;
	private isEscaped = false;
	private previous = 0;
	private lastVisible = 0;

	constructor(
		isList: boolean,
		private readonly maxBytes: number,
	) {
		this.list = isList ? 'expected' : 'none';
	}

	push(chunk: Buffer): Piece[] {
		const pieces: Piece[] = [];
		let from = 0;
		const finish = (at: number) => {
			this.keep(chunk.subarray(from, at));
			this.take(pieces);
		};
		for (let at = 0; at < chunk.length; this.previous = chunk[at++]) {
			const byte = chunk[at];
			if (byte === LF || byte === CR) {
				if (this.piece && this.depth === 0) finish(at);
				this.startLine(byte);
			} else if (this.inString) {
				this.inString = this.isEscaped || byte !== QUOTE;
				this.isEscaped = !this.isEscaped && byte === BACKSLASH;
			} else if (byte === SPACE || byte === TAB) {
				if (this.isLineStart) this.indent++;
			} else if (this.piece || !BYTE_ORDER_MARK.includes(byte)) {
				if (this.isLineStart && this.piece && !this.continues(this.piece, byte, at - from))
					finish(at);
				this.isLineStart = false;
				if (this.isListPunctuation(byte)) {
					if (this.piece) finish(at);
					continue;
				}
				if (!this.piece) {
					from = at;
					const { line, indent } = this;
					this.piece = { line, indent, parts: [], length: 0, seams: [] };
				}
				this.count(byte);
			}
		}
		this.keep(chunk.subarray(from));
		return pieces;
	}

	end(): Piece[] {
		// A value that is cut off says so itself.
		const isUnclosed = this.list === 'open' && this.depth === 0 && !this.inString;
		const pieces: Piece[] = [];
		this.take(pieces);
		if (isUnclosed) pieces.push({ line: this.line, problem: 'unclosed' });
		return pieces;
	}

	private startLine(byte: number): void {
		if (byte === CR || this.previous !== CR) this.line++;
		this.indent = 0;
		this.isLineStart = true;
		this.inString = this.isEscaped = false;
	}

	private count(byte: number): void {
		this.lastVisible = byte;
		if (byte === QUOTE) this.inString = true;
		else if (byte === OPEN_OBJECT || byte === OPEN_LIST) this.depth++;
		else if (this.depth > 0 && (byte === CLOSE_OBJECT || byte === CLOSE_LIST)) this.depth--;
	}

	private isListPunctuation(byte: number): boolean {
		if (this.list === 'none' || this.depth > 0) return false;
		if (this.list === 'expected') this.list = 'open';
		else if (byte === CLOSE_LIST) this.list = 'none';
		else return byte === COMMA;
		return true;
	}

	/** Whether a line that starts with `byte` belongs to the open piece. `pending` bytes are not yet kept. */
	private continues(piece: OpenPiece, byte: number, pending: number): boolean {
		if (this.indent > piece.indent || AFTER_VALUE.includes(byte)) return true;
		if (!BEFORE_VALUE.includes(this.lastVisible)) return false;
		const offset = piece.length + pending;
		if (offset <= this.maxBytes) piece.seams.push({ line: this.line, offset });
		return true;
	}

	private keep(part: Buffer): void {
		if (!this.piece) return;
		this.piece.length += part.length;
		if (this.piece.length <= this.maxBytes) this.piece.parts.push(part);
	}

	private take(pieces: Piece[]): void {
		if (!this.piece) return;
		const { line, parts, length, seams } = this.piece;
		if (length > this.maxBytes) pieces.push({ line, problem: 'too-long' });
		else {
			const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
			const starts = [{ line, offset: 0 }, ...(this.depth > 0 ? seams : [])];
			starts.forEach(({ line, offset }, index) => {
				pieces.push({ line, bytes: bytes.subarray(offset, starts[index + 1]?.offset) });
			});
		}
		this.piece = undefined;
		this.depth = 0;
	}
}
