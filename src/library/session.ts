import { randomUUID } from 'node:crypto';
import type { Finding } from '../base/finding';
import { newId } from '../base/id';
import { messageOf } from '../base/text';
import { verdictOf, type Decision } from '../core/decision';
import type { Host } from '../core/guards/kind';
import type { Policy } from '../core/policy/policy';
import type { Reading } from '../core/proposal/types';
import type { Run } from '../core/run';
import { withShared } from '../engine/load-policy';
import { Engine } from '../engine/engine';
import { MemoryLedger } from '../engine/memory-ledger';
import { resultOf } from '../engine/outcome';
import { STAGES, type DecisionRequest, type Evaluation } from '../engine/request';
import type { EngineSettings, Plan } from '../engine/settings';
import { describeHost } from '../store/host';
import type { Ledger } from '../store/store';
import { HeldInProcess } from './held-in-process';
import type { ProtectOptions, Reviewer } from './options';
import { loadPolicyOption } from './policy-option';
import { predicateFindings } from './predicates';
import { RecentRuns } from './recent-runs';
import { reviewHere } from './review';

const MAX_COUNTER_POSITIONS = 1000;

export interface DecidedCall {
	decision: Decision;
	/** Keeps what an allowed call returned as evidence, and records it. It never rejects. */
	finish(returned: unknown, isError?: boolean): Promise<void>;
}

/** What a set of protected tools share: one policy, their runs and their limits. */
export class Session {
	private readonly host: Host;
	private readonly settings: EngineSettings;
	private readonly runs = new RecentRuns();
	/** The counter-positions given so far, so that one cannot be used for another call. */
	private seen: Record<string, string> = {};

	constructor(
		policy: Policy,
		ledger: Ledger,
		private readonly options: Omit<ProtectOptions, 'policy'>,
	) {
		const protectedPaths = [options.protectedPaths ?? [], options.store?.folder ?? []].flat();
		this.host = describeHost({ protectedPaths, timeZone: options.timeZone });
		const [name, executionId] = [options.workflow ?? 'library', randomUUID()];
		this.settings = {
			policy,
			ledger,
			origin: { workflow: { id: name, name }, executionId, gate: 'library' },
			scope: { workflowId: name, executionId },
			witness: options.onRecord?.bind(options),
		};
	}

	static async open(options: ProtectOptions): Promise<Session> {
		const shared =
			options.sharedPolicy === undefined ? [] : [await loadPolicyOption(options.sharedPolicy)];
		const policy = await withShared(await loadPolicyOption(options.policy), shared);
		const store = options.store && (await (await import('../store/open')).openStore(options.store));
		return new Session(policy, store ?? new MemoryLedger(), { ...options });
	}

	/** Decides a call, and records the decision before anything may run. */
	async decide(
		tool: string,
		reading: Reading,
		{ doubt, reviewer = this.options.onReview }: { doubt?: Finding; reviewer?: Reviewer } = {},
	): Promise<DecidedCall> {
		const request = { ...this.requestFor(reading), refusal: doubt };
		const decision = await this.decideOrAsk(request, reviewer);
		const finish = (returned: unknown, isError?: boolean) => {
			const args = decision.call?.args ?? {};
			const run = { tool, args, result: resultOf(returned), isError, time: Date.now() };
			return this.remember(run, request.callId);
		};
		return { decision, finish };
	}

	private requestFor(reading: Reading): DecisionRequest {
		if (Object.keys(this.seen).length > MAX_COUNTER_POSITIONS) this.seen = {};
		const { host, runs, seen } = this;
		const { userMessages = [], trusted } = this.options;
		const evidence = { transcript: { runs: runs.list, userTexts: [...userMessages] }, trusted };
		const source = { readings: [reading], evidence: () => evidence };
		return { callId: newId(), reading, source, host, now: Date.now(), seen, inLoop: true };
	}

	private async decideOrAsk(request: DecisionRequest, reviewer?: Reviewer): Promise<Decision> {
		const ledger = new HeldInProcess(this.settings.ledger);
		const settings = { ...this.settings, ledger };
		const plan: Plan = {
			stages: STAGES.all,
			furtherChecks: ([{ evaluation }]) => this.applyPredicates(evaluation),
			onReview: reviewer && (() => 'offer'),
		};
		const [{ decision, offer }] = await new Engine(settings).decide([request], plan);
		if (!offer || !reviewer) return decision;
		ledger.witness = settings.witness;
		return await reviewHere(decision, reviewer, settings, {
			host: this.host,
			confirm: ([ruling]) => this.applyPredicates(ruling),
		});
	}

	private async remember(run: Run, callId: string): Promise<void> {
		this.runs.add(run);
		// The tool has run. An error now would tell the agent that it had not, and invite a repeat.
		await new Engine(this.settings)
			.recordRun({ callId, run })
			.catch((error: unknown) =>
				process.emitWarning(`The outcome of ${run.tool} was not recorded: ${messageOf(error)}`),
			);
	}

	private async applyPredicates({ call, findings }: Evaluation): Promise<void> {
		if (!call || verdictOf(findings) !== 'allow') return;
		findings.push(
			...(await predicateFindings(Object.entries(this.options.predicates ?? {}), call)),
		);
	}
}
