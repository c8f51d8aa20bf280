import Big from 'big.js';

const UNITS_IN_ONE = '1e18';

/** A number as it is written in decimal, in units of 10^-18, so that 0.1 + 0.2 is 0.3. */
export function toUnits(amount: number): bigint {
	// Rounded up, so that no amount is free.
	return BigInt(Big(amount).times(UNITS_IN_ONE).toFixed(0, Big.roundUp));
}

/** The nearest finite number. */
export function fromUnits(units: bigint): number {
	return Math.min(Big(`${units}`).div(UNITS_IN_ONE).toNumber(), Number.MAX_VALUE);
}
