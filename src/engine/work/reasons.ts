import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'work.exceeded': {
		verdict: 'block',
		firm: true,
		meaning: "Checking the item's calls takes more work than one item may use.",
		feedback:
			'The calls are too large or too involved to check. Send fewer or smaller ones at a time.',
	},
});
