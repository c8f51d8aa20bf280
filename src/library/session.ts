import { randomUUID } from 'node:crypto';
import { messageOf } from '../base/text';
import { verdictOf, type Decision } from '../core/decision';
import type { Host } from '../core/guards/kind';
import type { Policy } from '../core/policy/policy';
import type { Reading } from '../core/proposal/types';
import type { Run } from '../core/run';
import { Engine } from '../engine/engine';
import { loadPolicy, withShared } from '../engine/load-policy';
import { MemoryLedger } from '../engine/memory-ledger';
import { STAGES, type Case } from '../engine/request';
import { describeHost } from '../store/host';
import type { Ledger } from '../store/store';
import type { ProtectOptions } from './options';
import { predicateFindings } from './predicates';

const MAX_RUNS = 1000;
const MAX_COUNTER_POSITIONS = 1000;

/** What a set of protected tools share: one policy, their runs and their limits. */
export class Session {
	private readonly host: Host;
	private readonly engine: Engine;
	private runs: Run[] = [];
	private seen: Record<string, string> = {};

	private constructor(
		private readonly options: ProtectOptions,
		policy: Policy,
		ledger: Ledger,
	) {
		const protectedPaths = [options.protectedPaths ?? [], options.store?.folder ?? []].flat();
		this.host = describeHost({ protectedPaths, timeZone: options.timeZone });
		const [name, executionId] = [options.workflow ?? 'library', randomUUID()];
		this.engine = new Engine({
			policy,
			ledger,
			origin: { workflow: { id: name, name }, executionId, gate: 'library' },
			scope: { workflowId: name, executionId },
			witness: options.onRecord?.bind(options),
		});
	}

	static async open(options: ProtectOptions): Promise<Session> {
		const shared =
			options.sharedPolicy === undefined ? [] : [await loadPolicy(options.sharedPolicy)];
		const policy = await withShared(await loadPolicy(options.policy), shared);
		const store = options.store && (await (await import('../store/open')).openStore(options.store));
		return new Session({ ...options }, policy, store ?? new MemoryLedger());
	}

	/** Decides a call, and records the decision before anything may run. */
	async decide(reading: Reading, callId: string): Promise<Decision> {
		if (Object.keys(this.seen).length > MAX_COUNTER_POSITIONS) this.seen = {};
		const { host, runs, seen } = this;
		const { userMessages = [], trusted } = this.options;
		const evidence = { transcript: { runs, userTexts: [...userMessages] }, trusted };
		const source = { readings: [reading], evidence: () => evidence };
		const [{ decision }] = await this.engine.decide(
			[{ callId, reading, source, host, now: Date.now(), seen, inLoop: true }],
			{ stages: STAGES.all, furtherChecks: ([one]) => this.applyPredicates(one) },
		);
		return decision;
	}

	/** Keeps a run as evidence for later calls, and records its outcome. */
	async remember(run: Run, callId: string): Promise<void> {
		this.runs = [...this.runs.slice(1 - MAX_RUNS), run];
		// The tool has run. An error now would tell the agent that it had not, and invite a repeat.
		await this.engine
			.recordRun({ callId, run })
			.catch((error: unknown) =>
				process.emitWarning(`The outcome of ${run.tool} was not recorded: ${messageOf(error)}`),
			);
	}

	private async applyPredicates({ evaluation: { call, findings } }: Case): Promise<void> {
		if (!call || verdictOf(findings) !== 'allow') return;
		findings.push(
			...(await predicateFindings(Object.entries(this.options.predicates ?? {}), call)),
		);
	}
}
