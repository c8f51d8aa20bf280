import { defineReasons } from '../../base/finding';

const NOT_THE_AGENTS_FAULT = 'The workflow did not let the call through. Tell the user.';

export const reasons = defineReasons({
	'receipt.invalid': {
		verdict: 'block',
		meaning: 'A receipt is forged, was signed with another key, or is from another execution.',
		feedback: NOT_THE_AGENTS_FAULT,
	},
	'receipt.changed': {
		verdict: 'block',
		meaning: 'The call, or what the agent said about it, changed after an earlier gate passed it.',
		feedback: NOT_THE_AGENTS_FAULT,
	},
	'receipt.stale': {
		verdict: 'block',
		meaning: 'A receipt is older than `receiptMaxAgeSeconds`.',
		feedback: 'The checks of this call are out of date. Propose it again.',
	},
	'receipt.reused': {
		verdict: 'block',
		meaning: 'The receipts were used up by an earlier release of this call.',
		feedback: 'This call was already released once.',
	},
	'receipt.missing': {
		verdict: 'block',
		meaning: "The tool's `risk` needs a receipt from a gate that did not check this call.",
		feedback: NOT_THE_AGENTS_FAULT,
	},
	'receipt.held': {
		verdict: 'review',
		meaning: 'An earlier gate sent the call to Review or Abstain, so a person must decide.',
		feedback: 'An earlier check left doubts.',
	},
	'receipt.blocked': {
		verdict: 'block',
		meaning: 'An earlier gate blocked the call, and its Blocked output leads to this gate.',
		feedback: 'An earlier check refused it.',
	},
	'approval.required': {
		verdict: 'review',
		meaning: "The tool's `risk` is `high`, so a person must approve each call.",
		feedback: 'This tool always needs approval.',
	},
});
