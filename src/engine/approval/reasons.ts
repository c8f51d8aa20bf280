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
		meaning: 'A decision was recorded, but n8n stopped before it could resume the execution.',
		feedback: 'Its review was interrupted. Do not retry; tell the user.',
	},
	'approval.nothing-pending': {
		verdict: 'block',
		meaning: 'An item reached Approval Checkpoint, but no call was waiting for review.',
		feedback: 'There was no call to approve.',
	},
});
