import type { Amount } from './numbers';

/** What a reply's amounts may be worked out from. */
export interface Operands {
	/** Every number on record, and the totals of its lists, in order. */
	known: Float64Array;
	/** The latest of them, and those of the records that the reply names. */
	inPlay: number[];
	/** The small whole numbers and the percentages that were named. */
	counts: number[];
	rates: number[];
}

/** With more operands than these, nearly any amount is some sum of them. */
const MAX_STATED = 40;
const MAX_SUMMED = 10;
const HALF_A_CENT = 0.00501;
/** "1,300" may round 1,288.65, but "100" does not round 140. */
const MAX_ROUNDING = 0.03;

/**
 * The amounts that neither are on record nor follow from it. One that follows may be an operand of
 * the next, as a subtotal is of a total.
 */
export function unexplained(amounts: Amount[], operands: Operands): Amount[] {
	const stated: number[] = [];
	const settle = (open: Amount[], holds: (value: number, slack: number) => boolean) =>
		open.filter(({ readings, step }) => {
			const value = readings.find((one) => one === 0 || holds(one, slackOf(one, step)));
			if (value && stated.length < MAX_STATED) stated.push(value);
			return value === undefined;
		});

	let open = settle(amounts, (value, slack) => isAmong(operands.known, value, slack));
	for (let before = Infinity; open.length > 0 && open.length < before; ) {
		before = open.length;
		const results = Float64Array.from(resultsOf([...new Set(stated)], operands)).sort();
		const inPlay = Float64Array.from([...operands.inPlay, ...stated]).sort();
		open = settle(
			open,
			(value, slack) => isAmong(results, value, slack) || isOneStep(value, inPlay, operands),
		);
	}
	return open;
}

/** How far an amount may lie from the number that it rounds. */
function slackOf(value: number, step: number): number {
	// "1,400" read as 1.4 has three decimals.
	if (step === 1 && !Number.isInteger(value)) return HALF_A_CENT / 10;
	let place = step;
	while (step >= 1 && value % (place * 10) === 0 && place * 5 <= value * MAX_ROUNDING) place *= 10;
	return Math.max(place / 2, HALF_A_CENT);
}

/** What a reader can work out from the amounts in the reply itself. */
function resultsOf(stated: number[], { counts, rates }: Operands): number[] {
	let sums = [0];
	for (const amount of stated.slice(0, MAX_SUMMED))
		sums = [...sums, ...sums.map((sum) => sum + amount)];
	const all = stated.reduce((sum, amount) => sum + amount, 0);
	const pairs = stated.flatMap((one, at) =>
		stated.slice(at).flatMap((other) => [one + other, Math.abs(one - other)]),
	);
	const scaled = [...stated, all].flatMap((amount) => [
		...counts.flatMap((count) => [amount * count, amount / count]),
		...rates.flatMap((rate) => [
			amount * rate,
			amount * (1 + rate),
			amount * (1 - rate),
			amount / (1 + rate),
		]),
	]);
	// A total less all the other amounts is what remains.
	return [...sums, all, ...pairs, ...scaled, ...stated.map((amount) => Math.abs(2 * amount - all))];
}

/** Whether an amount is, to the cent, one sum, difference or product away from the numbers in play. */
function isOneStep(value: number, inPlay: Float64Array, { counts, rates }: Operands): boolean {
	const has = (number: number, slack = HALF_A_CENT) => isAmong(inPlay, number, slack);
	return (
		inPlay.some((number) => has(value - number) || has(value + number)) ||
		counts.some((count) => has(value / count, HALF_A_CENT / count)) ||
		rates.some((rate) =>
			[rate, 1 + rate, 1 - rate].some((by) => by > 0 && has(value / by, HALF_A_CENT / by)),
		)
	);
}

function isAmong(sorted: Float64Array, value: number, slack: number): boolean {
	let [low, high] = [0, sorted.length];
	while (low < high) {
		const middle = (low + high) >>> 1;
		if (sorted[middle] < value - slack) low = middle + 1;
		else high = middle;
	}
	return sorted[low] <= value + slack;
}
