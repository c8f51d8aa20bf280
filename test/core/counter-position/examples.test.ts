import { ENGLISH } from './english';
import { casesOf, outcomeOf } from './example';

test.each(casesOf(ENGLISH))('gives $outcome for $sample', ({ call, reason, sample, outcome }) => {
	expect(outcomeOf(call, reason, sample)).toBe(outcome);
});
