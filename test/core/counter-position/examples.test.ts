import { ENGLISH } from './english';
import { casesOf, outcomeOf } from './example';
import { LOOK_ALIKES } from './look-alikes';
import { OTHER_LANGUAGES } from './other-languages';
import { STANCES } from './stances';

test.each(casesOf([...ENGLISH, ...OTHER_LANGUAGES, ...STANCES, ...LOOK_ALIKES]))(
	'gives $outcome for $sample',
	({ call, reason, sample, outcome }) => {
		expect(outcomeOf(call, reason, sample)).toBe(outcome);
	},
);
