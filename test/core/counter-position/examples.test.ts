import { ENGLISH } from './english';
import { casesOf, outcomeOf } from './example';
import { OTHER_LANGUAGES } from './other-languages';

test.each(casesOf([...ENGLISH, ...OTHER_LANGUAGES]))(
	'gives $outcome for $sample',
	({ call, reason, sample, outcome }) => {
		expect(outcomeOf(call, reason, sample)).toBe(outcome);
	},
);
