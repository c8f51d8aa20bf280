import type { Finding } from '../base/finding';
import { NO_RULES, Policy } from '../core/policy/policy';
import type { RecordOrigin } from '../core/record';
import type { StoredRun } from '../store/store';
import { noteOutcomes } from './approval/close';
import type { Person } from './approval/deciders';
import type { Answer } from './approval/form';
import { releaseReviews, type Ended, type ReleasePlan } from './approval/release';
import type { Review } from './approval/review';
import { settleAnswers, type AnswerObjection } from './approval/settle';
import { assessAll } from './assess';
import { conclude, type Conclusion, type Outcome } from './conclusion';
import { enter, showToWitness } from './enter';
import { refused } from './evaluate';
import { faultOf, storeFault } from './faults';
import { checkFurther } from './layers';
import { outcomeRecord, type FinishedRun } from './outcome';
import type { Case, DecisionRequest } from './request';
import type { EngineSettings, Plan } from './settings';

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
		const { policy, settings } = this;
		const cases = await this.assess(requests, plan);
		let origin: RecordOrigin | undefined;
		const conclusion: Conclusion = {
			policy,
			origin: () => (origin ??= this.origin(requests[0].now)),
			reword: settings.reword,
		};
		try {
			return await enter(cases, plan, settings, conclusion);
		} catch (error) {
			const fault = storeFault(error);
			for (const { evaluation } of cases) evaluation.findings.unshift(fault);
			return conclude(cases, conclusion);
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
		await showToWitness(records, this.settings);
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
			if (plan.furtherChecks) await checkFurther(cases, policy, plan.furtherChecks);
			return cases;
		} catch (error) {
			for (const { evaluation } of cases ?? []) evaluation.findings.unshift(faultOf(error));
			return cases ?? refuseAll(faultOf(error));
		}
	}

	private origin(now: number): RecordOrigin {
		const time = new Date(now).toISOString();
		return { time, ...this.settings.origin, policyDigest: this.policy?.digest };
	}
}
