import { open } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../../base/text';

export type Chunks = AsyncIterable<Buffer>;

/** A file, or standard input, as UTF-8. */
export interface Input {
	chunks: Chunks;
	/** The part that has been read, from 0 to 1, if the size is known. */
	share(): number | undefined;
}

const FILE_PROBLEMS: Partial<Record<string, string>> = {
	ENOENT: 'there is no such file',
	EISDIR: 'it is a folder, not a file',
	EACCES: 'this user may not read it',
};

/** Opens a file or, given none or `-`, standard input. It may be UTF-16, or gzipped. */
export async function openInput(file: string | undefined, io: { stdin: Readable }): Promise<Input> {
	return file === undefined || file === '-'
		? { chunks: asUtf8(io.stdin, 'standard input'), share: () => undefined }
		: await openFile(file);
}

export async function openFile(file: string): Promise<Input> {
	const handle = await open(file).catch((error: unknown) => Promise.reject(unread(file, error)));
	const { size } = await handle.stat();
	const stream = handle.createReadStream();
	return {
		chunks: asUtf8(stream, file),
		share: () => (size > 0 ? stream.bytesRead / size : undefined),
	};
}

function unread(name: string, error: unknown): Error {
	const { code = '' } = error as NodeJS.ErrnoException;
	return new Error(`Cannot read ${name}: ${FILE_PROBLEMS[code] ?? messageOf(error)}.`);
}

async function* asUtf8(source: Chunks, name: string): Chunks {
	try {
		let [start, chunks] = await peek(source, (bytes) => bytes.length >= 2);
		if (start[0] === 0x1f && start[1] === 0x8b) {
			// An error in the pipeline also ends the reading of its last stream.
			const unzipped = pipeline(chunks, createGunzip(), () => {});
			[start, chunks] = await peek(unzipped, (bytes) => bytes.length >= 2);
		}
		const encoding = wideEncoding(start);
		if (!encoding) return yield* chunks;
		const decoder = new TextDecoder(encoding);
		for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
		yield Buffer.from(decoder.decode());
	} catch (error) {
		throw unread(name, error);
	}
}

/** By the byte order mark or, since JSON starts with an ASCII character, by the zero beside it. */
function wideEncoding([first, second]: Buffer): string | undefined {
	if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
	if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
	return undefined;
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
