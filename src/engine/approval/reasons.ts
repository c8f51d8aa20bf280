import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'approval.rejected': {
		verdict: 'block',
		meaning: 'A person reviewed the call and rejected it.',
		feedback: 'A person rejected it.',
	},
	'approval.expired': {
		verdict: 'block',
		meaning: "Nobody decided before the checkpoint's deadline.",
		feedback: 'Nobody approved it in time. Do not retry; tell the user.',
	},
	'approval.interrupted': {
		verdict: 'block',
		meaning: 'n8n stopped in the middle of a release, so the call is not released a second time.',
		feedback: 'Its review was interrupted. Do not retry; tell the user.',
	},
	'approval.cancelled': {
		verdict: 'block',
		meaning: 'The execution that held the call was stopped, was deleted or failed.',
		feedback: 'Its review was cancelled. Tell the user.',
	},
	'approval.unreachable': {
		verdict: 'block',
		meaning: 'The call needs review, and the workflow has no way to bring it before a person.',
		feedback: 'It needs approval, and nobody can be asked. Do not retry; tell the user.',
	},
	'approval.too-few': {
		verdict: 'block',
		meaning: 'The call needs several approvers, and the checkpoint cannot tell that many apart.',
		feedback: 'It needs approval, and not enough people can be asked. Do not retry; tell the user.',
	},
	'approval.policy-changed': {
		verdict: 'block',
		meaning:
			'The call was approved, but the policy credential has changed and no longer permits it.',
		feedback: 'The rules changed while it waited. Do not retry; tell the user.',
	},
	'approval.unfit': {
		verdict: 'block',
		meaning: "A reviewer's edit cannot be resolved in the tool's node, so it cannot be approved.",
		feedback: 'The edited call could not be checked.',
	},
	'approval.duplicate': {
		verdict: 'block',
		meaning: 'The same call already waits for review in this conversation.',
		feedback: 'The same call already waits for a person to review it. Do not retry; tell the user.',
	},
	'approval.repeat': {
		verdict: 'review',
		meaning: 'The same call was released before. The message tells the reviewer when.',
		feedback: 'The reviewer is told that it may be a repeat.',
	},
	'approval.partial': {
		verdict: 'review',
		meaning: 'A person approved the call, and it needs another.',
		feedback: 'It needs a further approval.',
	},
	'approval.nothing-pending': {
		verdict: 'block',
		meaning: 'An item reached Approval Checkpoint, but no call was waiting for review.',
		feedback: 'There was no call to approve.',
	},
});
