import { evaluate } from '../../../../src/engine/evaluate';
import { loadPolicy } from '../../../../src/engine/load-policy';
import { STAGES } from '../../../../src/engine/request';
import { UNKNOWN_HOST } from '../../../../src/core/guards/kind';

export const ran = (tool, result, args = {}) => ({ tool, args, result });

/** An inbox with one message from a stranger. */
export const inbox = (body, fields = {}) =>
	ran('list_messages', [{ id: 'm1', from: 'Sam <sam@stranger.test>', body, ...fields }]);

/** What the evidence stage finds about a call, under a policy that switches the origin check on. */
export async function traced(name, args, given = Object({})) {
	const { user = 'Please see to it.', runs = [], inputs, authored = [], trusted, action } = given;
	const evidence = { origin: { trust: given.trust } };
	const policy = await loadPolicy(JSON.stringify({ version: 1, evidence, ...given.policy }));
	const reading = { kind: 'call', proposal: { call: { name, args }, action } } as const;
	const source = {
		readings: [reading],
		evidence: () => ({ transcript: { runs, userTexts: [user] }, trusted }),
		surroundings: () => ({ inputs: inputs ?? [], authored }),
	};
	const request = { callId: '', reading, source, host: UNKNOWN_HOST, now: 0, seen: {} };
	return evaluate(policy, { ...request, inLoop: given.inLoop }, STAGES.evidence);
}

export const codesFor = async (name, args, given?) =>
	(await traced(name, args, given)).findings.map(({ code }) => code);
