import { defineReasons } from '../../../core/finding';

export const reasons = defineReasons({
	'evidence.no-source': {
		verdict: 'abstain',
		meaning: 'The item does not come from an AI Agent node, and no other source of runs is named.',
		feedback: 'The workflow keeps no record of your tool runs. Tell the user.',
	},
});
