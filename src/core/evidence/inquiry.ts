import { memo } from '../../base/collections';
import type { Assessment, Unchecked } from '../decision';
import type { Finding } from '../../base/finding';
import { redactSecrets } from '../../base/secrets/redact';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { matchesName } from '../../base/name-pattern';
import type { Policy } from '../policy/policy';
import { clip, quote } from '../../base/text';
import { runSucceeded } from './outcome';
import { contentOf } from './result/content';
import type { MissingEvidence, Run, RunReference, Surroundings, Transcript } from '../run';
import { isTranscript } from './transcript';

export interface EvidenceContext {
	policy: Policy;
	/** A finding means that no record of runs was available. */
	transcript: Transcript | Finding;
	/** In milliseconds since 1970. */
	now: number;
	/** Values that the workflow vouches for, such as the signed-in customer. */
	trusted?: JsonObject;
	/** What else the model has read, where a workflow can tell. */
	surroundings?(): Surroundings | undefined;
}

const MAX_FINDINGS = 20;
const MAX_REFERENCES = 50;
const EXCERPT_LENGTH = 200;
/** Redaction must see the whole of a secret that the excerpt cuts through. */
const REDACTION_MARGIN = 2000;
const NOTHING_RECORDED: Transcript = { runs: [], userTexts: [] };

/** One assessment in the making: what the checks read, and what they have found so far. */
export class Inquiry {
	readonly policy: Policy;
	private readonly findings: Finding[] = [];
	private readonly checks = new Set<string>();
	private readonly reliedOn = new Set<Run>();
	private readonly missing = new Map<string, MissingEvidence>();
	private readonly unchecked: Unchecked[] = [];
	private neededEvidence = false;

	constructor(readonly context: EvidenceContext) {
		this.policy = context.policy;
	}

	/** The lack of a record is a reason only once a check has needed it. */
	needEvidence(): void {
		this.neededEvidence = true;
	}

	/** The record, for a check that cannot do without it. */
	get transcript(): Transcript {
		this.needEvidence();
		return this.recorded;
	}

	/** The record, or an empty one. */
	get recorded(): Transcript {
		return isTranscript(this.context.transcript) ? this.context.transcript : NOTHING_RECORDED;
	}

	/** More findings would tell nobody more, so a check may stop. */
	get isSettled(): boolean {
		return this.findings.length >= MAX_FINDINGS;
	}

	/** Whether a run succeeded, and is of a tool that fits one of the names, if any are given. */
	isSuccess(run: Run, tools?: readonly string[]): boolean {
		const isOfTools = tools?.some((name) => matchesName(name, run.tool)) ?? true;
		return isOfTools && runSucceeded(run, this.policy);
	}

	/** Oldest first. */
	successes(tools?: readonly string[]): Run[] {
		return this.transcript.runs.filter((run) => this.isSuccess(run, tools));
	}

	made(check: string): void {
		this.checks.add(check);
	}

	/** A check that could not be made on one text does not count as made, whatever other texts gave. */
	couldNot(unchecked: Unchecked): void {
		if (this.unchecked.length < MAX_FINDINGS) this.unchecked.push(unchecked);
	}

	relyOn(run: Run): void {
		if (this.reliedOn.size < MAX_REFERENCES) this.reliedOn.add(run);
	}

	report(finding: Finding, missing?: MissingEvidence): void {
		this.findings.push(finding);
		if (missing) this.missing.set(missing.description, missing);
	}

	conclude(): Assessment {
		const { transcript } = this.context;
		const missing = [...this.missing.values()];
		const unchecked = this.unchecked.length > 0 ? { unchecked: this.unchecked } : {};
		if (this.neededEvidence && !isTranscript(transcript)) {
			// The other findings would only be symptoms of this one.
			return { findings: [transcript], checks: [], missing, ...unchecked };
		}
		const evidence = Array.from(this.reliedOn, referenceTo);
		const checks = [...this.checks].filter(
			(made) => !this.unchecked.some(({ check }) => check === made),
		);
		return { findings: this.findings, checks, evidence, missing, ...unchecked };
	}
}

/** A value from an agent or a tool, as a message may show it. */
export function show(value: JsonValue): string {
	return quote(redactSecrets(startOf(value)));
}

const referenceTo = memo((run: Run): RunReference => {
	const { tool, id } = run;
	const args = redactSecrets(run.args);
	const start = redactSecrets(startOf(contentOf(run).value));
	const excerpt = clip(typeof start === 'string' ? start : JSON.stringify(start), EXCERPT_LENGTH);
	return id === undefined ? { tool, args, excerpt } : { tool, args, id, excerpt };
});

/** A value without the parts that no excerpt reaches, however long or deep it is. */
function startOf(value: JsonValue): JsonValue {
	let budget = EXCERPT_LENGTH / 2;
	const trim = (_key: string, part: unknown) => {
		if (budget-- <= 0) return undefined;
		if (Array.isArray(part)) return part.slice(0, budget) as unknown;
		if (isObject(part)) {
			const keys = Object.keys(part).slice(0, budget);
			return Object.fromEntries(keys.map((key) => [key, part[key]]));
		}
		return typeof part === 'string' ? part.slice(0, REDACTION_MARGIN) : part;
	};
	return JSON.parse(JSON.stringify(value, trim) ?? 'null') as JsonValue;
}
