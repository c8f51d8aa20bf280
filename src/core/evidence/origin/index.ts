import type { Finding } from '../../../base/finding';
import { namesSecret, REDACTED } from '../../../base/secrets/redact';
import { quote } from '../../../base/text';
import type { RoleValue } from '../../action';
import type { Assessment } from '../../decision';
import type { Proposal } from '../../proposal/types';
import type { EvidenceContext } from '../inquiry';
import { isTranscript } from '../transcript';
import { OriginJudge, type Suspicion } from './judge';
import { Ours } from './ours';
import { reasons } from './reasons';
import { sourceOfInput, sourceOfRun } from './sources';
import { steeringValues, type Steering } from './steering';
import { Effort } from './texts';
import { Tracer } from './trace';

export const ORIGIN_CHECK = 'origin';

const MAX_VALUES = 2000;
const MAX_FINDINGS = 20;
/** What asking one source about one value costs, in searched characters. */
const COST_OF_SOURCE = 500;

export interface OriginQuestion extends EvidenceContext {
	/** The user's message, where there is no transcript to hold it. */
	typed?: string;
	/** The call's values that have a role. */
	roles?: RoleValue[];
	inLoop?: boolean;
}

/** Asks where each value that steers a call came from. docs/origin.md has the rules. */
export function assessOrigin({ call, action }: Proposal, question: OriginQuestion): Assessment {
	const { policy, transcript, typed, trusted, roles, inLoop } = question;
	const stated = policy.effectOf(call.name, action);
	// A policy that calls a deletion a write only says that it is no read.
	const effect = stated === 'write' && action?.effect === 'destructive' ? action.effect : stated;
	const values = distinct(steeringValues({ call, effect, action, roles }));
	if (values.length === 0) return { findings: [], checks: [] };

	const surroundings = question.surroundings?.();
	const { runs, userTexts } = isTranscript(transcript)
		? transcript
		: { runs: [], userTexts: typed === undefined ? [] : [typed] };
	// After a model that has no tools, the items that fed it are all that it has read.
	if (!isTranscript(transcript) && !(surroundings && transcript.code === 'evidence.no-source')) {
		return { findings: [transcript], checks: [] };
	}
	const effort = new Effort();
	const { inputs = [], authored } = surroundings ?? {};
	const fed = inputs.filter(({ kind }) => kind !== 'typed');
	const earlier = inputs.filter(({ kind }) => kind === 'typed');
	const sources = [...fed.map(sourceOfInput), ...runs.map(sourceOfRun)];
	const ours = new Ours({ userTexts, earlier, trusted, authored }, policy, call.name, effort);
	const tracer = new Tracer(sources, policy, effort);
	const judge = new OriginJudge(ours, tracer, effect);

	const findings: Finding[] = [];
	for (const value of values.slice(0, MAX_VALUES)) {
		const suspicion = effort.spend(sources.length * COST_OF_SOURCE) && judge.suspicionOf(value);
		if (effort.isSpent || findings.length >= MAX_FINDINGS) break;
		if (suspicion) findings.push(findingOf(value, suspicion));
	}
	const lacksRuns = tracer.wasAsked && runs.some(({ isUnread }) => isUnread);
	if (effort.isSpent || values.length > MAX_VALUES || lacksRuns) {
		const message = `There is too much to search for the origin of this call's ${values.length} values. Send fewer at once, or have the tools return less.`;
		findings.push(reasons.finding('origin.unchecked', message));
	}
	if (inLoop) for (const finding of findings) finding.verdict = 'review';
	return { findings, checks: [ORIGIN_CHECK] };
}

function distinct(values: Steering[]): Steering[] {
	return [...new Map(values.map((one) => [`${one.kind} ${one.text}`, one])).values()];
}

function findingOf({ path, text }: Steering, { kind, mention }: Suspicion): Finding {
	const isSecret = namesSecret(path.slice(path.lastIndexOf('.') + 1));
	const [value, source] = [quote(isSecret ? REDACTED : text), quote(mention?.source.name)];
	const messages = {
		planted: `${value} comes only from text in ${source}, which an outsider may have written. If that text is ours, add ${source} to the trusted sources.`,
		named: `${value} is on record, but text in ${source}, which an outsider may have written, names it too, and this call destroys.`,
		unknown: `${value} stands nowhere: not in the user's message, the workflow, an allowlist or a record. The model may have assembled or decoded it.`,
		answers: `${value} is a message in ${source}, and the reply would go to its sender, who is on no record.`,
		carries: `${value} takes data to that site which the user did not give for it.`,
	};
	const passage = mention && {
		source: mention.source.name,
		text: mention.texts.passageAt(mention.span, isSecret),
	};
	return reasons.finding('origin.untrusted', messages[kind], { path, ...(passage && { passage }) });
}
