import { open } from 'node:fs/promises';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import gunzipMaybe from 'gunzip-maybe';
import { decodeStream, encodeStream } from 'iconv-lite';
import { messageOf } from '../../base/text';

export type Chunks = AsyncIterable<Buffer>;

/** A file, or standard input, as UTF-8. */
export interface Input {
	/** As a message calls it. */
	name: string;
	chunks: Chunks;
	/** The part that has been read, from 0 to 1, if the size is known. */
	share(): number | undefined;
}

/**
 * Half of a byte order mark, or of an ASCII character. JSON in UTF-8 holds neither byte. The decoders
 * that sniff for themselves miss UTF-16 without a mark, and replace the bad bytes that we must refuse.
 */
const UTF_16_START = /[\xff\0]/;

const FILE_PROBLEMS: Partial<Record<string, string>> = {
	ENOENT: 'there is no such file',
	EISDIR: 'it is a folder, not a file',
	EACCES: 'this user may not read it',
};

/** Opens a file or, given none or `-`, standard input. It may be UTF-16, or gzipped. */
export async function openInput(file: string | undefined, io: { stdin: Readable }): Promise<Input> {
	if (file !== undefined && file !== '-') return await openFile(file);
	const name = 'standard input';
	return { name, chunks: asUtf8(io.stdin, name), share: () => undefined };
}

export async function openFile(file: string): Promise<Input> {
	const handle = await open(file).catch((error: unknown) => Promise.reject(unread(file, error)));
	const { size } = await handle.stat();
	const stream = handle.createReadStream();
	return {
		name: file,
		chunks: asUtf8(stream, file),
		share: () => (size > 0 ? stream.bytesRead / size : undefined),
	};
}

function unread(name: string, error: unknown): Error {
	const { code = '' } = error as NodeJS.ErrnoException;
	return new Error(`Cannot read ${name}: ${FILE_PROBLEMS[code] ?? messageOf(error)}.`);
}

async function* asUtf8(source: Readable, name: string): Chunks {
	// An error in a pipeline also ends the reading of its last stream.
	const ignore = () => {};
	try {
		const unzipped = pipeline(source, gunzipMaybe(), chunkByChunk(), ignore);
		const [start, chunks] = await peek(unzipped, (bytes) => bytes.length >= 2);
		if (!UTF_16_START.test(start.toString('latin1', 0, 2))) return yield* chunks;
		yield* pipeline(chunks, decodeStream('utf16'), encodeStream('utf8'), chunkByChunk(), ignore);
	} catch (error) {
		throw unread(name, error);
	}
}

/** Ends a pipeline of older streams, which cannot be iterated. Joined chunks would cost memory. */
function chunkByChunk(): PassThrough {
	return new PassThrough({ objectMode: true, highWaterMark: 1 });
}

/** Reads until it has seen enough. Answers with that, and with all the chunks from the start. */
export async function peek(
	source: Chunks,
	isEnough: (start: Buffer) => boolean,
): Promise<[Buffer, Chunks]> {
	const iterator = source[Symbol.asyncIterator]();
	let start = Buffer.alloc(0);
	while (!isEnough(start)) {
		const next = await iterator.next();
		if (next.done) break;
		start = Buffer.concat([start, next.value]);
	}
	async function* all(): Chunks {
		try {
			yield start;
			yield* { [Symbol.asyncIterator]: () => iterator };
		} finally {
			await iterator.return?.();
		}
	}
	return [start, all()];
}
