import { setImmediate as nextTurn } from 'node:timers/promises';
import { Meter, metered, TURN, type Job, type JobResult } from '../../base/work';
import { faultOf } from '../faults';
import type { DecisionRequest, Evaluation, RequestSource } from '../request';
import { reasons } from './reasons';

/** What the guards and schemas may do for all the calls of one item. */
const ITEM_UNITS = 5_000_000;
/** For what cannot be counted, such as a parser that backtracks. Counted work takes far less. */
const ITEM_MILLISECONDS = 60_000;
/** Each pause repeats what the checks do not keep. Past these, they run to their end. */
const ITEM_PAUSES = 500;

interface Account {
	units: number;
	milliseconds: number;
	pauses: number;
	/** What each request that may be evaluated again has paid, so that it pays once. */
	paid?: Map<DecisionRequest, number>;
}

/** The results that came back from the other thread, by rule and then by value. */
type Results = Map<object, Map<string, JobResult>>;

/** Keeps each item's checks within its budget, and off the host's thread where they take long. */
export class WorkBudgets {
	private readonly accounts = new Map<RequestSource, Account>();

	/** Calls `evaluate`, and again after a pause or with the results of any jobs that it put off. */
	evaluate(
		request: DecisionRequest,
		evaluate: () => Evaluation,
		results?: Results,
	): Evaluation | Promise<Evaluation> {
		const account = this.accountOf(request);
		account.units += account.paid?.get(request) ?? 0;
		const resultOf = ({ rule, value }: Job) => results?.get(rule)?.get(JSON.stringify(value));
		const meter = new Meter(account.units, resultOf);
		if (account.pauses > 0) meter.leftForSteps = TURN.milliseconds;
		const evaluation = metered(meter, evaluate);
		account.units -= meter.units;
		const isDone = meter.isOver || (meter.deferred.length === 0 && !meter.isPaused);
		// The older runs of a conversation may yet be searched for it.
		if (!isDone || request.source.conversation)
			(account.paid ??= new Map()).set(request, meter.units);
		if (meter.isOver) account.units = -Infinity;
		if (isDone) return evaluation;

		const known = results ?? new Map();
		const waiting =
			meter.deferred.length > 0
				? this.runDeferred(meter.deferred, request, known)
				: this.pause(account);
		return waiting.then(
			() => this.evaluate(request, evaluate, known),
			(error: unknown) => ({ ...evaluation, findings: [faultOf(error), ...evaluation.findings] }),
		);
	}

	/** Blocks a call whose item went past its budget, whichever of the item's calls did the work. */
	enforce(request: DecisionRequest, evaluation: Evaluation): void {
		if (this.accountOf(request).units >= 0) return;
		const message = `Checking this item's calls takes more than the ${ITEM_UNITS / 1e6} million units of work that one item may use. Send fewer or smaller calls in each item.`;
		evaluation.findings.unshift(reasons.finding('work.exceeded', message));
	}

	private async pause(account: Account): Promise<void> {
		account.pauses--;
		await nextTurn();
	}

	private async runDeferred(jobs: Job[], request: DecisionRequest, known: Results): Promise<void> {
		const account = this.accountOf(request);
		const { realPath, ...host } = request.host;
		const { runAside } = await import('./thread');
		// The jobs have paid their fee, and will be charged it again there.
		const limit = account.units + (account.paid?.get(request) ?? 0);
		const order = { jobs, host, followsLinks: realPath !== undefined, limit };
		const { results, milliseconds } = await runAside(order, account.milliseconds);
		account.milliseconds -= milliseconds;
		if (results.length < jobs.length) account.units = -Infinity;
		results.forEach((result, index) => {
			const { rule, value } = jobs[index];
			known.set(rule, (known.get(rule) ?? new Map()).set(JSON.stringify(value), result));
		});
	}

	private accountOf({ source }: DecisionRequest): Account {
		let account = this.accounts.get(source);
		if (!account) {
			account = { units: ITEM_UNITS, milliseconds: ITEM_MILLISECONDS, pauses: ITEM_PAUSES };
			this.accounts.set(source, account);
		}
		return account;
	}
}
