import { loadPolicy } from '../../engine/load-policy';
import type { Policy } from '../../core/policy/policy';
import { messageOf } from '../../base/text';
import { openFile } from './bytes';
import { readText } from './text';

/** Past any policy that would load. It keeps a wrong file from being read whole. */
const MAX_BYTES = 32 * 2 ** 20;

export async function loadPolicyFile(file: string): Promise<Policy> {
	const text = await readText(await openFile(file), file, MAX_BYTES);
	return await loadPolicy(text).catch((error: unknown) => {
		throw new Error(`${file}: ${messageOf(error)}`, { cause: error });
	});
}
