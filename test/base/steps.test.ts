import { memoInSteps } from '../../src/base/steps';
import { inTurns } from './turns';

function summing(valueOf) {
	return memoInSteps(function* (list: unknown[]) {
		let total = 0;
		for (const element of list) {
			total += valueOf(element);
			yield;
		}
		return total;
	});
}

const ones = () => Array(2000).fill(1);

it('goes on from where it paused, and keeps its result', () => {
	const [read, list] = [jest.fn(Number), ones()];
	const totalOf = summing(read);
	const { result, turns } = inTurns(() => totalOf(list));
	expect([result, turns > 1]).toEqual([2000, true]);
	expect(inTurns(() => totalOf(list))).toEqual({ result: 2000, turns: 1 });
	expect(read).toHaveBeenCalledTimes(2000);
});

it('gives the whole result although a memo that it asks has paused', () => {
	const [totalOf, lists] = [summing(summing(Number)), [ones(), ones(), ones()]];
	expect(inTurns(() => totalOf(lists)).result).toBe(6000);
});

it('keeps nothing of work that failed', () => {
	const totalOf = summing(
		jest.fn(Number).mockImplementationOnce(() => {
			throw new Error('once');
		}),
	);
	const list = ones();
	expect(() => totalOf(list)).toThrow('once');
	expect(totalOf(list)).toBe(2000);
});
