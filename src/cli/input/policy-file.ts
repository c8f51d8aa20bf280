import { loadPolicy, withShared } from '../../engine/load-policy';
import type { Policy } from '../../core/policy/policy';
import { messageOf } from '../../base/text';
import { openFile } from './bytes';
import { readText } from './text';

/** Past any policy that would load. It keeps a wrong file from being read whole. */
const MAX_BYTES = 32 * 2 ** 20;

export const SHARED_POLICY_OPTION = {
	value: 'FILE',
	help: 'A shared policy that applies beside it',
} as const;

/** A policy beside the one in the file of `--shared-policy`, if that is given. */
export async function withSharedFile(own: Policy, file: string | undefined): Promise<Policy> {
	return await withShared(own, file === undefined ? [] : [await loadPolicyFile(file)]);
}

export async function loadPolicyFile(file: string): Promise<Policy> {
	const text = await readText(await openFile(file), MAX_BYTES);
	return await loadPolicy(text).catch((error: unknown) => {
		throw new Error(`${file}: ${messageOf(error)}`, { cause: error });
	});
}
