import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'proposal.missing': {
		verdict: 'block',
		meaning: 'The item proposes no call, and `onNoCall` is `block`.',
		feedback: 'No call was found. Answer with one JSON object that has "action" and "arguments".',
	},
	'proposal.malformed': {
		verdict: 'block',
		meaning:
			'A proposal is cut off, is not valid JSON, has a form that is not read, or lacks a tool name or its arguments.',
		feedback:
			'The call could not be read. Send it again as complete, valid JSON, with the arguments as an object.',
	},
	'proposal.ambiguous': {
		verdict: 'block',
		meaning: 'There are two different proposals in one text, or a key is given twice.',
		feedback:
			'The answer can be read in two ways. Send one JSON value with each key once; put several calls in one list.',
	},
	'proposal.leaked': {
		verdict: 'abstain',
		meaning:
			"In place of a reply stands a call in the model's own markup, to a tool that the policy does not name.",
		feedback:
			'Your answer holds the text of a tool call, which did not run. Call the tool, then answer in words.',
	},
	'proposal.too-large': {
		verdict: 'block',
		meaning: 'The proposal is over the size limit, which is 1 MB unless it was changed.',
		feedback: 'The answer is too large. Send a smaller one.',
	},
	'proposal.too-deep': {
		verdict: 'block',
		meaning: 'The proposal is nested more than 64 levels deep.',
		feedback: 'The answer is nested too deeply. Send a flatter one.',
	},
});
