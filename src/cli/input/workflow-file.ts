import type { Readable } from 'node:stream';
import { parseJson } from '../../base/json/parse';
import type { JsonValue } from '../../base/json/value';
import { messageOf } from '../../base/text';
import { MAX_EXPORT_DEPTH } from '../../workflows/export';
import { openInput } from './bytes';
import { readText } from './text';

/** An export of every workflow of a large instance, pinned data included, is well below this. */
const MAX_BYTES = 256 * 2 ** 20;

/** Reads one file as JSON for `use`. A fault in its content gets the file's name. */
export async function withExport<Result>(
	file: string,
	io: { stdin: Readable },
	use: (value: JsonValue, text: string) => Result | Promise<Result>,
): Promise<Result> {
	const input = await openInput(file, io);
	const text = await readText(input, MAX_BYTES);
	try {
		return await use(parse(text), text);
	} catch (error) {
		throw new Error(`${input.name}: ${messageOf(error)}`, { cause: error });
	}
}

export function holdsNoWorkflow(path: string): string {
	return `${path} holds no n8n workflow. Download one in the editor, or run n8n export:workflow.`;
}

function parse(text: string): JsonValue {
	const parsed = parseJson(text, MAX_EXPORT_DEPTH);
	if ('value' in parsed) return parsed.value;
	throw new Error(`It cannot be read as JSON: ${parsed.detail}. Export it again from n8n.`);
}
