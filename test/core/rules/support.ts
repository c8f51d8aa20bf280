import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { decideOnce } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';
import { STAGES } from '../../../src/engine/request';

export const NOW = '2030-06-14T14:30:00Z';

export const policyWith = (tool, top = {}) =>
	loadPolicy({ version: 1, tools: [{ name: 'act', ...tool }], ...top });

export const ruling = (require, more = {}) =>
	policyWith({ rules: [{ name: 'the rule', require, ...more }] });

/** Decides several calls in one batch, as a gate would. */
export function decideAll(policy, calls, around: Record<string, unknown> = {}) {
	const { runs = [], trusted, now = NOW, timeZone, name = 'act' } = around;
	const evidence = { transcript: { runs, userTexts: [] }, trusted };
	const requests = calls.map((args) => ({
		callId: '',
		reading: { kind: 'call', proposal: { call: { name, args } } },
		source: { readings: [], evidence: () => evidence },
		host: { ...UNKNOWN_HOST, timeZone },
		now: Date.parse(`${now}`),
		seen: {},
	}));
	return decideOnce(policy, requests, STAGES['tool-call']);
}

export const decideOne = async (policy, args, around = {}) =>
	(await decideAll(policy, [args], around))[0];

/** True, false, or why the expression has no value. */
export async function valueOf(expression, args = {}, around = {}) {
	const { reasons } = await decideOne(await ruling(expression), args, around);
	if (reasons.length === 0) return true;
	return reasons[0].message.includes('is not met') ? false : reasons[0].message;
}
