import type { Finding } from '../base/finding';
import { NO_RULES, Policy } from '../core/policy/policy';
import type { AuditRecord, RecordOrigin } from '../core/record';
import type { Books, StoredRun } from '../store/store';
import { noteOutcomes } from './approval/close';
import type { Person } from './approval/deciders';
import type { Answer } from './approval/form';
import { fatesOf, holdCalls, needsReview } from './approval/hold';
import { releaseReviews, type Ended, type ReleasePlan } from './approval/release';
import { waitingTwins } from './approval/repeats';
import type { Review } from './approval/review';
import { settleAnswers, type AnswerObjection } from './approval/settle';
import { assessAll } from './assess';
import { chargeAll, chargesFor } from './charges';
import { Outcome } from './conclusion';
import { refused } from './evaluate';
import { faultOf, storeFault } from './faults';
import { checkFurther } from './layers';
import { outcomeRecord, type FinishedRun } from './outcome';
import { stopWrites } from './pause';
import type { Case, DecisionRequest } from './request';
import type { EngineSettings, Holder, Plan } from './settings';
import { shareVerdicts } from './together';

export type { EngineSettings, Holder, Outcome, Plan };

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
	 * Records a person's answers to held calls, all or none, if the terms that each call carries let
	 * that person give them. It releases nothing. Answers why they do not count, if they do not.
	 */
	settle(answers: readonly Answer[], person: Person): Promise<AnswerObjection | undefined> {
		const { ledger } = this.settings;
		return settleAnswers(answers, person, { ledger, origin: this.origin(Date.now()) });
	}

	/**
	 * Hands calls whose review has ended back to their execution. The approved ones are checked by
	 * this engine's policy, if it has one, and counted against their limits. None is released twice.
	 */
	release(reviews: readonly Review[], plan: ReleasePlan): Promise<Ended[]> {
		return releaseReviews(reviews, plan, { ...this.settings, origin: this.origin(Date.now()) });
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
		await this.settings.ledger.transaction(async (books) => {
			await books.commit({ records, runs });
			await noteOutcomes(books, new Map(records.map((one) => [one.callId, one.outcome?.status])));
		});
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
			await checkFurther(cases, policy, plan);
			return cases;
		} catch (error) {
			for (const { evaluation } of cases ?? []) evaluation.findings.unshift(faultOf(error));
			return cases ?? refuseAll(faultOf(error));
		}
	}

	private async enter<Request extends DecisionRequest>(cases: Array<Case<Request>>, plan: Plan) {
		const { policy } = this;
		const { ledger, scope, holder } = this.settings;
		const releases = policy && plan.stages.includes('prerequisites');
		shareVerdicts(cases);
		const charged = releases ? chargesFor(cases, policy, scope) : [];

		const held = () => (plan.onReview ? cases.filter((one) => needsReview(one, policy)) : []);
		const twins = holder ? await waitingTwins(held(), ledger, scope) : [];
		if (twins.length > 0) await holder?.closeDead(twins);

		const draft = async (books?: Books) => {
			// A pause, or a limit that cannot read one call, stops those that run together with it.
			shareVerdicts(cases);
			const due = charged.filter(({ evaluation }) => evaluation.findings.length === 0);
			if (books) await chargeAll(due, books, cases[0].request.now);
			// A limit may have stopped one of them since.
			shareVerdicts(cases);
			const fates = books && (await fatesOf(held(), plan, books, scope));
			if (fates?.size) shareVerdicts(cases);
			const outcomes = this.conclude(cases);
			if (ledger.keepsNothing && !this.settings.witness)
				return { outcomes, commit: { records: [] } };
			const commit = holdCalls(outcomes, fates, plan, policy, this.settings);
			if (commit.approvals?.length) holder?.onHeld();
			await this.showToWitness(commit.records);
			return { outcomes, commit };
		};
		// The store is locked for all workers, so the lock is taken early only for limits and held calls.
		const isSimple = charged.length + held().length === 0 && !(await this.witnessMayBeMisled());
		const early = isSimple ? await draft() : undefined;
		return await ledger.transaction(async (books) => {
			const [pause] = await books.pauses(scope.workflowId);
			const hasChanged = pause && policy && stopWrites(cases, policy, pause);
			const { outcomes, commit } = early && !hasChanged ? early : await draft(books);
			await books.commit(commit);
			return outcomes;
		});
	}

	private conclude<Request extends DecisionRequest>(cases: Array<Case<Request>>) {
		let made: RecordOrigin | undefined;
		const origin = () => (made ??= this.origin(cases[0].request.now));
		const batch = { policy: this.policy, origin, reword: this.settings.reword };
		return cases.map((one) => new Outcome(one, batch));
	}

	private origin(now: number): RecordOrigin {
		const time = new Date(now).toISOString();
		return { time, ...this.settings.origin, policyDigest: this.policy?.digest };
	}

	/** A witness cannot take back a record that a pause then overrules. */
	private async witnessMayBeMisled(): Promise<boolean> {
		const { witness, ledger, scope } = this.settings;
		if (!witness) return false;
		const pauses = await ledger
			.transaction((books) => books.pauses(scope.workflowId))
			.catch(() => []);
		return pauses.length > 0;
	}

	private async showToWitness(records: AuditRecord[]): Promise<void> {
		const { witness } = this.settings;
		if (witness) for (const record of records) await witness(structuredClone(record));
	}
}
