import { callDigest } from '../base/digest';
import type { Finding, Reason } from '../base/finding';
import { decide, type Decision } from '../core/decision';
import type { LimitScope } from '../core/limits';
import { NO_RULES, Policy } from '../core/policy/policy';
import { decisionRecord, type AuditRecord, type RecordOrigin } from '../core/record';
import type { Books, Ledger, StoredRun } from '../store/store';
import { holdCalls } from './approval/hold';
import type { Offer } from './approval/offer';
import type { Ruling } from './approval/ruling';
import { settleRulings } from './approval/settle';
import { assessAll } from './assess';
import { chargeAll, chargesFor } from './charges';
import { refused } from './evaluate';
import { faultOf, storeFault } from './faults';
import { outcomeRecord, type FinishedRun } from './outcome';
import type { Case, DecisionRequest, Stage } from './request';
import { shareVerdicts } from './together';

export interface EngineSettings {
	/** A finding says why there is none, and is the reason of every decision. */
	policy?: Policy | Finding;
	ledger: Ledger;
	/** Where the records are made. */
	origin: Omit<RecordOrigin, 'time' | 'policyDigest'>;
	/** Whose limits, runs and held calls these are. */
	scope: LimitScope;
	/** Puts a reason in the terms that the policy was written in, such as the editor's labels. */
	reword?(reason: Reason): Reason;
	/** Gets each record before it is stored. If it fails, so has the record. */
	witness?(record: AuditRecord): unknown;
}

/** What sets one surface's decisions apart from another's. */
export interface Plan {
	stages: readonly Stage[];
	/** Checks that must wait, such as a judge. They add their findings before limits are counted. */
	furtherChecks?(cases: Case[]): Promise<void>;
	/**
	 * What becomes of a call that needs review. `offer` stores it for a person. `repeat` means that
	 * the same call already waits, so nothing is stored. By default it is only recorded.
	 */
	onReview?(one: Case): 'offer' | 'repeat' | undefined;
}

/** A decided request. */
export interface Outcome<Request extends DecisionRequest = DecisionRequest> extends Case<Request> {
	decision: Decision;
	record: AuditRecord;
	/** What was stored for a person to decide. */
	offer?: Pick<Offer, 'allowedDecisions'>;
}

/**
 * The one way from a request to a recorded decision.
 *
 * @example
 * const engine = new Engine({ policy, ledger: store, origin, scope });
 * const [{ decision }] = await engine.decide([request], { stages: STAGES.all });
 */
export class Engine {
	private readonly policy: Policy | undefined;

	constructor(private readonly settings: EngineSettings) {
		this.policy = settings.policy instanceof Policy ? settings.policy : undefined;
	}

	/**
	 * Evaluates the requests. Then it counts limits, records the decisions and stores the held calls
	 * in one transaction. It never rejects: what cannot be recorded is not allowed, and is not counted.
	 */
	async decide<Request extends DecisionRequest>(
		requests: readonly Request[],
		plan: Plan,
	): Promise<Array<Outcome<Request>>> {
		const cases = await this.assess(requests, plan);
		try {
			return await this.enter(cases, plan);
		} catch (error) {
			const fault = storeFault(error);
			for (const { evaluation } of cases) evaluation.findings.unshift(fault);
			return this.conclude(cases);
		}
	}

	/**
	 * Ends the review of held calls: it settles them, counts the approved ones against their limits
	 * and records all of that in one transaction. A ruling that no longer fits gains a finding.
	 * Answers the records of each, or undefined if one of the calls was no longer pending.
	 */
	settle(rulings: readonly Ruling[]): Promise<AuditRecord[][] | undefined> {
		const { ledger, scope } = this.settings;
		return settleRulings(rulings, { ledger, scope, origin: this.origin(Date.now()) });
	}

	/** Records what released calls did, and keeps the runs that have a conversation as evidence. */
	async recordRun(oneOrMany: FinishedRun | FinishedRun[]): Promise<void> {
		const [finished, time] = [[oneOrMany].flat(), Date.now()];
		const origin = this.origin(time);
		const records = finished.map((one) => outcomeRecord(origin, one, this.policy));
		const runs = finished.flatMap(({ run, evidence = [run], conversation }): StoredRun[] =>
			conversation ? evidence.map((one) => ({ ...one, ...conversation, time })) : [],
		);
		await this.showToWitness(records);
		await this.settings.ledger.transaction((books) => books.commit({ records, runs }));
	}

	private async assess<Request extends DecisionRequest>(requests: readonly Request[], plan: Plan) {
		const { policy = NO_RULES, ledger } = this.settings;
		const refuseAll = (why: Finding) =>
			requests.map((request) => ({
				request,
				evaluation: refused(request, why),
				source: request.source,
			}));
		if (!(policy instanceof Policy)) return refuseAll(policy);
		let cases: Array<Case<Request>> | undefined;
		try {
			cases = await assessAll(policy, requests, plan.stages, ledger);
			await plan.furtherChecks?.(cases);
			return cases;
		} catch (error) {
			for (const { evaluation } of cases ?? []) evaluation.findings.unshift(faultOf(error));
			return cases ?? refuseAll(faultOf(error));
		}
	}

	private async enter<Request extends DecisionRequest>(cases: Array<Case<Request>>, plan: Plan) {
		const { policy } = this;
		const { ledger, scope } = this.settings;
		const releases = policy && plan.stages.includes('prerequisites');
		shareVerdicts(cases);
		const charged = releases ? chargesFor(cases, policy, scope) : [];

		const draft = async (books?: Books) => {
			if (books) await chargeAll(charged, books, cases[0].request.now);
			// A limit may have stopped one of them since.
			shareVerdicts(cases);
			const outcomes = this.conclude(cases);
			const commit = holdCalls(outcomes, plan, policy, scope);
			await this.showToWitness(commit.records);
			return { outcomes, commit };
		};
		// The store is locked for all workers, so the lock is taken early only where limits need it.
		const early = charged.length === 0 ? await draft() : undefined;
		return await ledger.transaction(async (books) => {
			const { outcomes, commit } = early ?? (await draft(books));
			await books.commit(commit);
			return outcomes;
		});
	}

	/** Without a policy the mode is unknown, so the gate enforces. */
	private conclude<Request extends DecisionRequest>(
		cases: Array<Case<Request>>,
	): Array<Outcome<Request>> {
		const { reword } = this.settings;
		const origin = this.origin(cases[0]?.request.now ?? 0);
		return cases.map(({ request, evaluation, source }) => {
			const { reading, callId, earlier } = request;
			const decision = decide(evaluation, evaluation.call, this.policy?.mode ?? 'enforce');
			if (reword && decision.reasons.length > 0) decision.reasons = decision.reasons.map(reword);
			if (earlier?.evidence) decision.evidence ??= earlier.evidence;
			const proposal = reading?.kind === 'call' ? reading.proposal : undefined;
			const subject = {
				callId,
				callDigest: decision.call && callDigest(decision.call),
				premise: proposal?.reason,
				counterPosition: proposal?.counterPosition,
				reply: reading?.kind === 'reply' ? reading.output : undefined,
			};
			const record = decisionRecord(origin, subject, decision);
			return { request, evaluation, source, decision, record };
		});
	}

	private origin(now: number): RecordOrigin {
		const time = new Date(now).toISOString();
		return { time, ...this.settings.origin, policyDigest: this.policy?.digest };
	}

	private async showToWitness(records: AuditRecord[]): Promise<void> {
		const { witness } = this.settings;
		if (witness) for (const record of records) await witness(structuredClone(record));
	}
}
