import type { Charge } from '../core/limits/charge';
import { toUnits } from '../core/limits/units';
import { indexed, queryRows, type Sql } from './database';
import { KEPT_FOR } from './expiry';
import { SPENDING } from './schema';

/*
 * A row holds a budget's running total before and after one moment. What was spent in a window
 * is then the difference of two rows, however many lie between them.
 */

interface Budget {
	/** When it was last charged. */
	time: number;
	/** The running total as it was found, and with this request's charges. */
	stored: bigint;
	total: bigint;
	/** The running total at the start of each window, by the window's seconds. */
	windowStarts: Map<number | undefined, bigint>;
}

interface BudgetRow {
	position: string | number;
	time: number | null;
	total: string | null;
	window_start: string | null;
}

/** Charges each call in order: all of its charges, or none. Must run inside a write. */
export async function chargeCalls(
	sql: Sql,
	calls: readonly Charge[][],
	now: number,
): Promise<Array<number | undefined>> {
	const budgets = await loadBudgets(sql, calls, now);
	const refusals = calls.map((charges) => chargeCall(charges, budgets));
	const changed = [...budgets].filter(([, { stored, total }]) => total !== stored);
	await queryRows(
		sql,
		(tuples) => `INSERT INTO ${SPENDING} VALUES ${tuples} ON CONFLICT (budget, time)
			DO UPDATE SET total_after = excluded.total_after, expires = excluded.expires`,
		changed.map(([key, budget]) => {
			// A worker whose clock is behind must not write before the newest row.
			const time = Math.max(budget.time, Math.floor(now));
			const expires = time + Math.max(...[...budget.windowStarts.keys()].map(keptFor));
			return [indexed(key), time, `${budget.stored}`, `${budget.total}`, expires];
		}),
	);
	return refusals;
}

function chargeCall(charges: Charge[], budgets: Map<string, Budget>): number | undefined {
	const totals = new Map<Budget, bigint>();
	for (const [index, { key, amount, max, perSeconds }] of charges.entries()) {
		// A negative amount would refill the budget.
		if (!(amount >= 0 && amount <= max && Number.isFinite(max))) return index;
		const budget = budgets.get(key)!;
		const total = (totals.get(budget) ?? budget.total) + toUnits(amount);
		if (total - budget.windowStarts.get(perSeconds)! > toUnits(max)) return index;
		totals.set(budget, total);
	}
	for (const [budget, total] of totals) budget.total = total;
	return undefined;
}

async function loadBudgets(
	sql: Sql,
	calls: readonly Charge[][],
	now: number,
): Promise<Map<string, Budget>> {
	const named = calls
		.flat()
		.map((charge) => [`${charge.perSeconds} ${charge.key}`, charge] as const);
	const windows = [...new Map(named).values()];
	const own = `FROM ${SPENDING} WHERE budget = wanted.budget`;
	const rows = await queryRows<BudgetRow>(
		sql,
		(tuples) => `WITH wanted (position, budget, since) AS (VALUES ${tuples}) SELECT position,
			(SELECT time ${own} ORDER BY time DESC LIMIT 1) AS time,
			(SELECT total_after ${own} ORDER BY time DESC LIMIT 1) AS total,
			(SELECT total_before ${own} AND time > CAST(since AS BIGINT) ORDER BY time LIMIT 1) AS window_start
			FROM wanted`,
		windows.map(({ key, perSeconds = Infinity }, position) => [
			position,
			indexed(key),
			Math.max(-1, Math.floor(now - perSeconds * 1000)),
		]),
	);
	const budgets = new Map<string, Budget>();
	for (const row of rows) {
		const { key, perSeconds } = windows[Number(row.position)];
		const total = BigInt(row.total ?? 0);
		if (!budgets.has(key)) {
			budgets.set(key, { time: row.time ?? 0, stored: total, total, windowStarts: new Map() });
		}
		budgets.get(key)!.windowStarts.set(perSeconds, BigInt(row.window_start ?? total));
	}
	return budgets;
}

function keptFor(perSeconds: number | undefined): number {
	if (perSeconds === undefined) return KEPT_FOR.executionSpending;
	return Math.min(Math.ceil(perSeconds * 1000), 2 ** 50) + KEPT_FOR.windowSpending;
}
