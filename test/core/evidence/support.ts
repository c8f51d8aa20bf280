import { guessAction } from '../../../src/catalogue';
import { decide } from '../../../src/core/decision';
import { assessCallEvidence, assessReplyEvidence } from '../../../src/core/evidence';
import type { Run } from '../../../src/core/run';
import { loadPolicy } from '../../../src/engine/load-policy';

export const NOW = Date.parse('2030-01-01T12:00:00Z');

export function run(tool, args, result, more = {}): Run {
	return { tool, args, result, action: guessAction(tool, args), ...more };
}

export function policyOf(rest = {}) {
	return loadPolicy({ version: 1, ...rest });
}

async function contextOf(runs, { policy = {}, userTexts = [], trusted = undefined }) {
	const transcript = Array.isArray(runs) ? { runs, userTexts } : runs;
	return { policy: await policyOf(policy), transcript, now: NOW, trusted };
}

function summarise(assessment) {
	const decision = decide(assessment, undefined, 'enforce');
	const codes = decision.reasons.map(({ code }) => code);
	return { ...decision, codes, checks: assessment.checks };
}

/** Decides a call of the tool `act`, which has the given evidence rules. */
export async function decideCall(evidence, args, runs, options = {}) {
	const tools = [{ name: 'act', evidence }, ...(options.policy?.tools ?? [])];
	const context = await contextOf(runs, { ...options, policy: { ...options.policy, tools } });
	const proposal = { call: { name: 'act', args }, counterPosition: options.counterPosition };
	return summarise(assessCallEvidence(proposal, context));
}

export async function decideReply(output, runs, options = {}) {
	return summarise(assessReplyEvidence({ output }, await contextOf(runs, options)));
}
