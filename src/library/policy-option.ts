import { PolicyError } from '../core/policy/error';
import type { Policy } from '../core/policy/policy';
import { loadPolicy } from '../engine/load-policy';

const FILE_NAME = /^[^{\n]{1,500}\.json$/i;

/** Loads the option `policy` or `sharedPolicy`. Its type also lets a file's name or bytes through. */
export async function loadPolicyOption(source: object | string): Promise<Policy> {
	const isName = typeof source === 'string' && FILE_NAME.test(source);
	if (!isName && !ArrayBuffer.isView(source)) return await loadPolicy(source);
	const message = `It is a file's ${isName ? 'name' : 'bytes'}. Give its text, as from readFileSync(file, 'utf8').`;
	throw new PolicyError([{ key: '', message }]);
}
