import { decide } from '../../../src/core/decision';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { loadPolicy } from '../../../src/engine/load-policy';
import { assessToolCall } from '../../../src/core/tool-call';

/** Loads a policy with one guard, on the argument `value`, and decides calls by it. */
export async function guarded(guard, host = {}) {
	const guards = [{ argument: 'value', ...guard }];
	const policy = await loadPolicy({ version: 1, tools: [{ name: 'tool', guards }] });
	const decision = (value) => {
		const call = { name: 'tool', args: value === undefined ? {} : { value } };
		return decide(assessToolCall(call, policy, { ...UNKNOWN_HOST, ...host }), call, 'enforce');
	};
	return { decision, codes: (value) => decision(value).reasons.map(({ code }) => code) };
}

/** The reason codes that one guard gives one value. */
export async function codesOf(guard, value, host = {}) {
	return (await guarded(guard, host)).codes(value);
}
