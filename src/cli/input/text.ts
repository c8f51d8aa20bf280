import { isUtf8 } from 'node:buffer';
import type { Input } from './bytes';

/** The whole of an input, without a byte order mark. */
export async function readText({ name, chunks }: Input, maxBytes: number): Promise<string> {
	const parts: Buffer[] = [];
	let length = 0;
	for await (const chunk of chunks) {
		parts.push(chunk);
		length += chunk.length;
		if (length > maxBytes)
			throw new Error(`${name} is too large: the limit is ${maxBytes / 2 ** 20} MB.`);
	}
	const bytes = Buffer.concat(parts);
	if (!isUtf8(bytes)) throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
	return new TextDecoder().decode(bytes);
}
