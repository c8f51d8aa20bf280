import type { Finding } from './finding';
import type { JsonValue } from './json/value';

// Checks count their work in units, from the input alone, so a busy machine counts the same. A unit
// is about a microsecond. The clock only decides on which thread a check runs, and when it pauses.

/** One check of one value, in a form that another thread can take. */
export interface Job {
	task: 'guard' | 'schema';
	/** The guard's entry in the policy, or the schema. */
	rule: object;
	value: JsonValue;
}

export interface JobResult {
	findings: Finding[];
	units: number;
}

/** How long checks may hold a thread that others share, and the most units of one step there. */
export const TURN = { milliseconds: 20, units: 15_000 };
const UNITS_PER_LOOK = 500;
/** Whatever its size, since it may have to be handed over. */
const UNITS_PER_JOB = 50;

let current: Meter | undefined;

/** Counts the work of some synchronous checks. */
export class Meter {
	units = 0;
	/** Without its fee. */
	unitsOfLastJob = 0;
	/** The jobs that did not fit into the turn. The findings are incomplete unless this is empty. */
	readonly deferred: Job[] = [];
	/** The checks stopped between two steps. The findings are incomplete, and they must run again. */
	isPaused = false;
	/** The milliseconds that steps may take before a pause. */
	leftForSteps = Infinity;
	private isLate = false;
	private nextLook: number;
	private turnEnds?: number;

	/** Given `resultOf`, the thread is shared: what takes long is deferred, unless it has a result. */
	constructor(
		private readonly limit: number,
		private readonly resultOf?: (job: Job) => JobResult | undefined,
	) {
		this.nextLook = Math.min(limit, UNITS_PER_LOOK);
	}

	/** Past the limit, checks stop, and so the findings are incomplete. */
	get isOver(): boolean {
		return this.units > this.limit;
	}

	/** What is left of the turn. */
	get milliseconds(): number {
		if (!this.resultOf) return Infinity;
		return (this.turnEnds ??= performance.now() + TURN.milliseconds) - performance.now();
	}

	count(units: number, atWorst: number): void {
		this.units += units;
		if (this.units < this.nextLook && atWorst < UNITS_PER_LOOK) return;
		this.isLate ||= this.resultOf !== undefined && (atWorst > TURN.units || this.milliseconds <= 0);
		// A check may catch this error, so each further count throws it again.
		this.nextLook = this.isLate ? 0 : Math.min(this.limit, this.units + UNITS_PER_LOOK);
		if (this.isLate || this.isOver) throw new Error('the check was interrupted');
	}

	run(job: Job, check: () => Finding[]): Finding[] {
		const before = (this.units += UNITS_PER_JOB);
		const known = this.isOver ? { findings: [], units: 0 } : this.resultOf?.(job);
		if (known) {
			this.units += known.units;
			return known.findings;
		}
		try {
			const findings = this.isLate ? [] : check();
			this.unitsOfLastJob = this.units - before;
			if (!this.isLate) return findings;
		} catch (error) {
			if (!this.isLate && !this.isOver) throw error;
		}
		if (this.isOver) return [];
		this.units = before;
		this.deferred.push(job);
		return [];
	}

	step<Result>(work: () => Result): Result {
		// Only finished steps use up the time, so each turn gets further than the one before.
		const [left, start] = [this.leftForSteps, performance.now()];
		this.isPaused ||= left <= 0;
		if (this.isPaused) throw new Error('the check was paused');
		const result = work();
		this.leftForSteps = left - (performance.now() - start);
		return result;
	}
}

/** Whoever calls this must look at the meter's `isOver`, `isPaused` and `deferred` before trusting the result. */
export function metered<Result>(meter: Meter, checks: () => Result): Result {
	const outer = current;
	current = meter;
	try {
		return checks();
	} finally {
		current = outer;
	}
}

let isInJob = false;

/** Runs a check that may take long. Under a meter, it may be put off for another thread. */
export function asJob(job: Job, check: () => Finding[]): Finding[] {
	if (!current || isInJob) return check();
	isInJob = true;
	try {
		return current.run(job, check);
	} finally {
		isInJob = false;
	}
}

/**
 * Counts a job's work, before it is done. It throws where the job must not go on.
 * `atWorst` is for a step that usually takes far less than it can.
 */
export function spend(units: number, atWorst = units): void {
	if (isInJob) current?.count(units, atWorst);
}

/** Does work whose result the caller keeps. Under a meter, the checks may pause before it. */
export function asStep<Result>(work: () => Result): Result {
	return current && !isInJob ? current.step(work) : work();
}

/** How long the running job may still hold its thread. */
export function turnLeft(): number {
	return isInJob && current ? current.milliseconds : Infinity;
}

/** A value's characters, with a few more for each of its parts. */
export function sizeOf(value: JsonValue): number {
	if (typeof value === 'string') return 8 + value.length;
	let size = 8;
	if (Array.isArray(value)) for (const element of value) size += sizeOf(element);
	else if (typeof value === 'object')
		for (const key in value) size += key.length + sizeOf(value[key]);
	return size;
}
