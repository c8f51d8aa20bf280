const DECIMAL_PLACES = 18;

/** A number as it is written in decimal, in units of 10^-18, so that 0.1 + 0.2 is 0.3. */
export function toUnits(amount: number): bigint {
	const [mantissa, exponent] = amount.toExponential().split('e');
	const digits = mantissa.replace('.', '');
	const shift = Number(exponent) - (digits.length - 1) + DECIMAL_PLACES;
	if (shift >= 0) return BigInt(digits) * 10n ** BigInt(shift);
	// Rounded up, so that no amount is free.
	const divisor = 10n ** BigInt(-shift);
	return (BigInt(digits) + divisor - 1n) / divisor;
}

/** The nearest finite number. */
export function fromUnits(units: bigint): number {
	return Math.min(Number(`${units}e-${DECIMAL_PLACES}`), Number.MAX_VALUE);
}
