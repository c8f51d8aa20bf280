import type { Budgets, Charge } from '../core/limits/charge';
import { readClock, type BudgetTime, type ClockReading } from '../core/limits/clock';
import { toUnits } from '../core/limits/units';

interface Budget extends BudgetTime {
	/** In milliseconds. */
	window: number;
	total: bigint;
	/** The running total before each charge, oldest first. */
	history: Array<{ time: number; before: bigint }>;
	trimAt: number;
}

/** Limits for a program that has no store. They end with the process. */
export class MemoryBudgets implements Budgets {
	private readonly budgets = new Map<string, Budget>();
	private sweepAt = 1024;
	private previousCall = -Infinity;

	/** `refunds` gets a function for each charge that was made, which takes it back. */
	async charge(
		calls: Charge[][],
		now: number,
		refunds: Array<() => void> = [],
	): Promise<Array<number | undefined>> {
		// One reading alone may be far ahead, and must not make anything be forgotten.
		if (this.budgets.size >= this.sweepAt) this.sweep(Math.min(now, this.previousCall));
		this.previousCall = now;
		return calls.map((charges) => {
			const opened = charges.map((charge) => this.open(charge, now));
			// Calls that run together may draw on one budget.
			const taken = new Map<Budget, bigint>();
			const refused = opened.findIndex(({ budget, left, units }) => {
				const total = (taken.get(budget) ?? 0n) + units;
				taken.set(budget, total);
				return total > left;
			});
			if (refused >= 0) return refused;
			for (const { budget, clock, units } of opened) refunds.push(spend(budget, clock, units));
			return undefined;
		});
	}

	private open({ key, amount, max, perSeconds = Infinity }: Charge, now: number) {
		const window = perSeconds * 1000;
		const budget = this.budgets.get(key) ?? {
			window,
			charged: now,
			total: 0n,
			history: [],
			trimAt: 64,
		};
		this.budgets.set(key, budget);
		const clock = readClock(budget, now);
		budget.clocks = clock.clocks;
		return {
			budget,
			clock,
			units: toUnits(amount),
			left: toUnits(max) - spent(budget, clock, now),
		};
	}

	private sweep(now: number): void {
		for (const [key, budget] of this.budgets) {
			if (spent(budget, readClock(budget, now), now) === 0n) this.budgets.delete(key);
		}
		this.sweepAt = Math.max(this.sweepAt, this.budgets.size * 2);
	}
}

function spent({ window, total, history }: Budget, clock: ClockReading, now: number): bigint {
	if (window === Infinity) return total;
	const own = history.at(firstAfter(history, now - window));
	const first =
		own && own.time <= clock.agreedUntil
			? own
			: history.at(firstAfter(history, clock.now - window));
	return total - (first?.before ?? total);
}

function spend(budget: Budget, { stamp }: ClockReading, units: bigint): () => void {
	const { history, window, charged } = budget;
	if (history.length >= budget.trimAt && stamp > charged) {
		history.splice(0, firstAfter(history, charged - window));
		budget.trimAt = Math.max(budget.trimAt, history.length * 2);
	}
	const entry = { time: stamp, before: budget.total };
	if (window < Infinity) history.push(entry);
	budget.total += units;
	budget.charged = stamp;
	return () => {
		budget.total -= units;
		for (const later of history.slice(history.indexOf(entry) + 1)) later.before -= units;
	};
}

function firstAfter(history: Budget['history'], time: number): number {
	let [low, high] = [0, history.length];
	while (low < high) {
		const middle = (low + high) >>> 1;
		if (history[middle].time > time) high = middle;
		else low = middle + 1;
	}
	return low;
}
