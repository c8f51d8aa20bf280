import { randomUUID } from 'node:crypto';
import { decide, verdictOf, type Decision } from '../core/decision';
import type { Run } from '../core/run';
import { storeFault, type GateAssessment } from '../engine/gates/gate';
import { assessInLoop, loopOutcome, loopSubject } from '../engine/gates/in-loop';
import type { Host } from '../core/guards/kind';
import { applyLimits } from '../core/limits';
import type { Budgets } from '../core/limits/charge';
import { loadPolicy } from '../engine/load-policy';
import type { Policy } from '../core/policy/policy';
import type { Reading } from '../core/proposal/types';
import { decisionRecord, type AuditRecord, type RecordOrigin } from '../core/record';
import { messageOf } from '../base/text';
import { describeHost } from '../store/host';
import type { Store } from '../store/store';
import { MemoryBudgets } from './memory-budgets';
import type { ProtectOptions } from './options';
import { predicateFindings } from './predicates';

const MAX_RUNS = 1000;
const MAX_COUNTER_POSITIONS = 1000;

/** What a set of protected tools share: one policy, their runs and their limits. */
export class Session {
	private readonly executionId = randomUUID();
	private readonly workflow: string;
	private readonly host: Host;
	private readonly budgets: Budgets;
	private runs: Run[] = [];
	private seen: Record<string, string> = {};

	private constructor(
		private readonly options: ProtectOptions,
		private readonly policy: Policy,
		private readonly store: Store | undefined,
	) {
		const protectedPaths = [options.protectedPaths ?? [], options.store?.folder ?? []].flat();
		this.host = describeHost({ protectedPaths });
		this.workflow = options.workflow ?? 'library';
		this.budgets = store ?? new MemoryBudgets();
	}

	static async open(options: ProtectOptions): Promise<Session> {
		const policy = await loadPolicy(options.policy);
		const store = options.store && (await (await import('../store/open')).openStore(options.store));
		return new Session({ ...options }, policy, store);
	}

	/** Decides a call, and records the decision before anything may run. */
	async decide(reading: Reading, callId: string): Promise<Decision> {
		const assessment = await this.assess(reading);
		const { call } = assessment;
		try {
			const scope = { workflowId: this.workflow, executionId: this.executionId };
			await applyLimits([assessment], this.policy, this.budgets, scope, Date.now());
			const decision = decide(assessment, call, this.policy.mode);
			await this.record(
				decisionRecord(this.origin(), loopSubject(callId, reading, call), decision),
			);
			return decision;
		} catch (error) {
			assessment.findings.unshift(storeFault(error));
			return decide(assessment, call, this.policy.mode);
		}
	}

	/** Keeps a run as evidence for later calls, and records its outcome. */
	async remember(run: Run, callId: string): Promise<void> {
		this.runs = [...this.runs.slice(1 - MAX_RUNS), run];
		// The tool has run. An error now would tell the agent that it had not, and invite a repeat.
		await this.record(loopOutcome(this.origin(), callId, run, this.policy)).catch(
			(error: unknown) =>
				process.emitWarning(`The outcome of ${run.tool} was not recorded: ${messageOf(error)}`),
		);
	}

	private async assess(reading: Reading): Promise<GateAssessment> {
		const { policy, host, runs, options } = this;
		if (Object.keys(this.seen).length > MAX_COUNTER_POSITIONS) this.seen = {};
		const assessment = assessInLoop(reading, {
			policy,
			host,
			now: Date.now(),
			seen: this.seen,
			transcript: { runs, userTexts: [...(options.userMessages ?? [])] },
			trusted: options.trusted,
		});
		const { call, findings } = assessment;
		if (call && verdictOf(findings) === 'allow') {
			findings.push(...(await predicateFindings(Object.entries(options.predicates ?? {}), call)));
		}
		return assessment;
	}

	private origin(): RecordOrigin {
		return {
			time: new Date().toISOString(),
			workflow: { id: this.workflow, name: this.workflow },
			executionId: this.executionId,
			gate: 'library',
			policyDigest: this.policy.digest,
		};
	}

	/** The callback goes first, so that the trail never says "allow" of a call that it stopped. */
	private async record(record: AuditRecord): Promise<void> {
		await this.options.onRecord?.(structuredClone(record));
		await this.store?.commit({ records: [record] });
	}
}
