import { isUtf8 } from 'node:buffer';
import { loadPolicy } from '../../core/policy/load';
import type { Policy } from '../../core/policy/policy';
import { messageOf } from '../../core/text';
import { openFile } from './bytes';

/** Past any policy that would load. It keeps a wrong file from being read whole. */
const MAX_BYTES = 32 * 2 ** 20;

export async function loadPolicyFile(file: string): Promise<Policy> {
	const parts: Buffer[] = [];
	let length = 0;
	for await (const chunk of (await openFile(file)).chunks) {
		parts.push(chunk);
		length += chunk.length;
		if (length > MAX_BYTES) throw new Error(`${file} is too large to be a policy.`);
	}
	const bytes = Buffer.concat(parts);
	if (!isUtf8(bytes)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`);
	return await loadPolicy(bytes.toString()).catch((error: unknown) => {
		throw new Error(`${file}: ${messageOf(error)}`, { cause: error });
	});
}
