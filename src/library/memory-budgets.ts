import type { Budgets, Charge } from '../core/limits/charge';
import { toUnits } from '../core/limits/units';

interface Budget {
	total: bigint;
	/** What will leave the window, oldest first. */
	expiring: Set<{ expires: number; units: bigint }>;
}

/** Limits for a program that has no store. They end with the process. */
export class MemoryBudgets implements Budgets {
	private readonly budgets = new Map<string, Budget>();
	private sweepAt = 1024;

	async charge(calls: Charge[][], now: number): Promise<Array<number | undefined>> {
		if (this.budgets.size >= this.sweepAt) this.sweep(now);
		return calls.map((charges) => {
			const refused = charges.findIndex(
				({ key, amount, max }) => this.budget(key, now).total + toUnits(amount) > toUnits(max),
			);
			if (refused >= 0) return refused;
			for (const { key, amount, perSeconds } of charges) {
				const [budget, units] = [this.budget(key, now), toUnits(amount)];
				budget.total += units;
				if (perSeconds) budget.expiring.add({ expires: now + perSeconds * 1000, units });
			}
			return undefined;
		});
	}

	private budget(key: string, now: number): Budget {
		const budget: Budget = this.budgets.get(key) ?? { total: 0n, expiring: new Set() };
		this.budgets.set(key, budget);
		for (const spent of budget.expiring) {
			if (spent.expires > now) break;
			budget.total -= spent.units;
			budget.expiring.delete(spent);
		}
		return budget;
	}

	private sweep(now: number): void {
		for (const key of this.budgets.keys()) {
			if (this.budget(key, now).total === 0n) this.budgets.delete(key);
		}
		this.sweepAt = Math.max(this.sweepAt, this.budgets.size * 2);
	}
}
