import { verdictOf, type Assessment, type Judgement } from '../decision';
import type { Finding } from '../../base/finding';
import { redactText } from '../../base/secrets/redact';
import { clip, messageOf, quote } from '../../base/text';
import { assessNamedClaims, type NamedClaim } from '../evidence/claims/named';
import { readOpinion } from './answer';
import {
	asksForClaims,
	MAX_SUBJECT_LENGTH,
	messagesFor,
	type Messages,
	type Question,
} from './question';
import { reasons } from './reasons';

export type { Messages, Question };

export interface ModelAnswer {
	text: string;
	tokens?: Judgement['tokens'];
}

/** Sends two messages to a model. It should stop when `signal` aborts, but need not. */
export type Ask = (messages: Messages, signal: AbortSignal) => Promise<ModelAnswer>;

interface Outcome extends Omit<Judgement, 'verdict'> {
	finding?: Finding;
	claims?: NamedClaim[];
}

/** What the judge adds to an assessment. */
export interface SecondOpinion extends Assessment {
	/** It has listed the reply's claims, so no language has kept them from being read. */
	hasReadClaims?: boolean;
}

const MAX_REASONING_LENGTH = 2000;
const QUOTE_LENGTH = 300;
/** A longer delay overflows, and fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Asks a model for a second opinion on what the free checks passed. It never rejects.
 * It lists no checks, so that a model's word can never help a receipt to satisfy a risk tier.
 */
export async function judge(
	question: Question,
	ask: Ask,
	timeoutMs: number,
): Promise<SecondOpinion> {
	const { finding, reasoning, tokens, claims } = await consult(question, ask, timeoutMs).catch(
		failed,
	);
	if (finding?.verdict === 'review' && question.gate === 'evidenceGate')
		finding.verdict = 'abstain';
	const findings = finding ? [finding] : [];
	const judgement = { verdict: verdictOf(findings), reasoning, ...(tokens && { tokens }) };
	const { subject, evidence } = question;
	const backed =
		claims && evidence && 'output' in subject && asksForClaims(question)
			? assessNamedClaims(claims, subject.output, evidence)
			: undefined;
	if (!backed) return { findings, checks: [], judge: judgement };
	const all = [...backed.findings, ...findings];
	return { ...backed, findings: all, checks: [], judge: judgement, hasReadClaims: true };
}

/** Adds a second opinion to what the free checks found. */
export function addOpinion(assessment: Assessment, opinion: SecondOpinion): void {
	assessment.findings.push(...opinion.findings);
	assessment.judge = opinion.judge;
	if (!opinion.hasReadClaims) return;
	assessment.unchecked = assessment.unchecked?.filter(({ check }) => check !== 'claims');
	assessment.missing = [...(assessment.missing ?? []), ...(opinion.missing ?? [])];
	assessment.evidence = [...new Set([...(assessment.evidence ?? []), ...(opinion.evidence ?? [])])];
}

async function consult(question: Question, ask: Ask, timeoutMs: number): Promise<Outcome> {
	const messages = messagesFor(question);
	if (!messages) {
		const limit = MAX_SUBJECT_LENGTH.toLocaleString('en');
		return failure(
			'judge.too-large',
			`The judge reads at most ${limit} characters of a proposal or reply, and this one is longer.`,
		);
	}
	const answer = await askWithin(timeoutMs, ask, messages);
	if (!answer) {
		return failure(
			'judge.timeout',
			`The judge did not answer within ${timeoutMs / 1000} s. Allow more time, or use a faster model.`,
		);
	}
	return { ...outcomeOf(answer.text), tokens: answer.tokens };
}

async function askWithin(
	timeoutMs: number,
	ask: Ask,
	messages: Messages,
): Promise<ModelAnswer | undefined> {
	const controller = new AbortController();
	let timer: NodeJS.Timeout | undefined;
	const timeout = new Promise<undefined>((resolve) => {
		timer = setTimeout(resolve, Math.min(timeoutMs, MAX_TIMER_MS), undefined);
	});
	try {
		const answer = await Promise.race([ask(messages, controller.signal), timeout]);
		if (!answer) controller.abort();
		return answer;
	} finally {
		clearTimeout(timer);
	}
}

function outcomeOf(text: string): Outcome {
	const opinion = readOpinion(text);
	if (!opinion) {
		return failure(
			'judge.unreadable',
			`The judge answered ${quote(redactText(text))}, which is not a verdict. Use a model that can answer in JSON.`,
		);
	}
	const reasoning = clip(redactText(opinion.reasoning), MAX_REASONING_LENGTH);
	const { claims } = opinion;
	if (opinion.verdict === 'allow') return { reasoning, claims };
	const [code, says] =
		opinion.verdict === 'block'
			? (['judge.rejected', 'rejects it'] as const)
			: (['judge.unsure', 'is unsure'] as const);
	const quoted = quote(reasoning, QUOTE_LENGTH);
	// The judge never sees the policy, so its words can reveal nothing of it.
	const feedback = `${reasons.specs[code].feedback} It said: ${quoted}`;
	return {
		reasoning,
		claims,
		finding: reasons.finding(code, `The judge ${says}: ${quoted}`, { feedback }),
	};
}

function failed(error: unknown): Outcome {
	const cause = quote(redactText(messageOf(error)), QUOTE_LENGTH);
	return failure('judge.failed', `The judge failed: ${cause}. Check its model and credential.`);
}

function failure(code: keyof typeof reasons.specs, message: string): Outcome {
	return { finding: reasons.finding(code, message), reasoning: message };
}
