import { memo } from '../../base/collections';
import type { Finding } from '../../base/finding';
import type { JsonObject } from '../../base/json/value';
import type { Action } from '../action';
import { runSucceeded } from '../evidence/outcome';
import { contentOf } from '../evidence/result/content';
import { formatAddress } from '../guards/email/address';
import { readRecipient, splitRecipients } from '../guards/email/recipients';
import { valuesOfRole } from '../guards/roles';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { RuleContext } from '../rules';
import { takeSteps } from '../rules/cost';
import { Unevaluable, type Facts, type RuleRun } from '../rules/facts';
import type { Run, Transcript } from '../run';
import { rolesOfCall } from './roles';

/** What a rule may read beside the call. */
export interface Circumstances {
	/** In milliseconds since 1970. */
	now: number;
	timeZone?: string;
	action?(): Action | undefined;
	/** Called only where an expression needs it. A finding says why there are no runs. */
	evidence(): { transcript: Transcript | Finding; trusted?: JsonObject };
}

export const NOTHING_AROUND: Circumstances = {
	now: 0,
	evidence: () => ({ transcript: { runs: [], userTexts: [] } }),
};

/** The parser of a recipient with a name is slow. */
const STEPS_PER_NAMED_CHARACTER = 40;

export function ruleContextOf(call: Call, policy: Policy, around: Circumstances): RuleContext {
	return new RuleContext(policy.expression, () => factsOf(call, policy, around));
}

function factsOf(call: Call, policy: Policy, around: Circumstances): Facts {
	const { now, timeZone = 'UTC' } = around;
	const action = around.action?.();
	const effect = policy.effectOf(call.name, action);
	let evidence: ReturnType<Circumstances['evidence']> | undefined;
	const facts: Facts = {
		tool: call.name,
		effect,
		args: call.args,
		now,
		timeZone,
		steps: 0,
		trusted: () => (evidence ??= around.evidence()).trusted ?? {},
		runs() {
			const { transcript } = (evidence ??= around.evidence());
			if ('runs' in transcript) return successes(policy)(transcript.runs);
			throw new Unevaluable(`no runs are known. ${transcript.message.replace(/\.$/, '')}`);
		},
		recipients() {
			const roles = rolesOfCall(call, policy, action) ?? (effect === 'read' ? [] : undefined);
			if (roles) return valuesOfRole('recipient', roles).map(({ value }) => value);
			throw new Unevaluable(
				'it is not known which arguments are recipients. Name them in the policy, as in "roles": { "to": "recipient" }, or write {} for none',
			);
		},
		addressesIn: (text) =>
			splitRecipients(text).map((entry) => {
				if (/[<(]/.test(entry)) takeSteps(facts, entry.length * STEPS_PER_NAMED_CHARACTER);
				const address = readRecipient(entry);
				if ('domain' in address) return formatAddress(address);
				throw new Unevaluable(address.message.replace(/\.$/, ''), address.feedback);
			}),
	};
	return facts;
}

const successes = memo((policy: Policy) =>
	memo((runs: Run[]) => runs.filter((run) => runSucceeded(run, policy)).map(asRuleRun)),
);

function asRuleRun(run: Run): RuleRun {
	const { tool, args, time } = run;
	return { tool, args, result: contentOf(run).value, ...(time && { time: new Date(time) }) };
}
