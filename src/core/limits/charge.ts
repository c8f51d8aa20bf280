/** What one call would take from one budget. */
export interface Charge {
	/** Names the budget. Calls with the same key share it. */
	key: string;
	amount: number;
	max: number;
	/** The sliding window. Without it, spending never expires: the key names one execution. */
	perSeconds?: number;
}

export interface Budgets {
	/**
	 * Charges each call in order, atomically: all of its charges or none.
	 * Answers, for each call, the index of the first charge that did not fit.
	 */
	charge(calls: Charge[][], now: number): Promise<Array<number | undefined>>;
}
