import { defineReasons } from '../../base/finding';

const NOT_JUDGED = 'It could not be checked in full.';

/** In Evidence Gate, which has no Review, each `review` below is `abstain`. */
export const reasons = defineReasons({
	'judge.rejected': {
		verdict: 'block',
		meaning: 'The judge found the counter-position hollow, or the evidence contrary.',
		feedback: 'A second reading found a fault.',
	},
	'judge.unsure': {
		verdict: 'review',
		meaning: 'The judge has doubts. Evidence Gate abstains.',
		feedback: 'A second reading left doubts.',
	},
	'judge.timeout': {
		verdict: 'review',
		meaning: 'The judge did not answer in time. Evidence Gate abstains.',
		feedback: NOT_JUDGED,
	},
	'judge.failed': {
		verdict: 'review',
		meaning: 'The request to the judge failed. Evidence Gate abstains.',
		feedback: NOT_JUDGED,
	},
	'judge.unreadable': {
		verdict: 'review',
		meaning: "The judge's answer is not one verdict with its reasoning. Evidence Gate abstains.",
		feedback: NOT_JUDGED,
	},
	'judge.too-large': {
		verdict: 'review',
		meaning: 'The proposal or reply is too long to show to the judge. Evidence Gate abstains.',
		feedback: 'It is too long to be checked in full. Make it shorter.',
	},
});
