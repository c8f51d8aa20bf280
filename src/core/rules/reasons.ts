import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'rule.failed': {
		verdict: 'block',
		meaning:
			'A rule is not met, or an expression of a rule, guard or limit cannot be evaluated. `rule` is its name.',
		feedback: 'The call breaks a business rule. Do not work around it; tell the user.',
	},
});
