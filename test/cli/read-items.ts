import { Readable } from 'node:stream';
import { openInput } from '../../src/cli/input/bytes';
import { readItems } from '../../src/cli/input/items';

/** Each item in some content, or the code that refused it, when it arrives in chunks of `size`. */
export async function readAll(content: string | Buffer, size = 4096, maxBytes?: number) {
	const bytes = Buffer.from(content);
	const parts = [];
	for (let at = 0; at < bytes.length; at += size) parts.push(bytes.subarray(at, at + size));
	const { chunks } = await openInput('-', { stdin: Readable.from(parts) });
	const read = [];
	for await (const entries of readItems(chunks, maxBytes)) {
		read.push(...entries.map((entry) => ('item' in entry ? entry.item : entry.finding.code)));
	}
	return read;
}
