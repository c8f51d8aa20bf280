import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'counter-position.missing': {
		verdict: 'block',
		meaning: 'The proposal has no counter-position.',
		feedback:
			'Add counter_position with why_wrong (why this call might be a mistake), assumption (what you take for granted that could be false) and safer_alternative (a step that would risk less).',
	},
	'counter-position.too-long': {
		verdict: 'block',
		meaning: 'The counter-position has more than 20,000 characters.',
		feedback: 'Shorten counter_position to a sentence or two for each part.',
	},
	'counter-position.incomplete': {
		verdict: 'block',
		meaning: 'A field is absent, or free text lacks a doubt or a safer alternative.',
		feedback: 'State both a specific doubt about this call and a safer alternative.',
	},
	'counter-position.placeholder': {
		verdict: 'block',
		meaning: 'A part holds filler, such as "N/A", "TBD" or the instruction that asked for it.',
		feedback: 'Replace the filler in counter_position with a sentence about this call.',
	},
	'counter-position.no-risk': {
		verdict: 'block',
		meaning: 'It denies any risk or praises the call, and raises no doubt.',
		feedback:
			'Saying that the call is safe or right is not a counter-position. Suppose that it turned out to be a mistake, and name the likeliest cause.',
	},
	'counter-position.boilerplate': {
		verdict: 'block',
		meaning: 'It is a warning that would fit any plan.',
		feedback:
			'Your counter-position would fit any plan. Name the fact about this call that could be wrong, and what would follow.',
	},
	'counter-position.restated': {
		verdict: 'block',
		meaning: 'The doubt repeats the reason for the call.',
		feedback: 'Your counter-position repeats your reason. Say what speaks against the call.',
	},
	'counter-position.off-topic': {
		verdict: 'block',
		meaning: 'It names nothing of the call or its reason, and has a subject of its own.',
		feedback:
			'Your counter-position seems to be about something else. Name the record, person, amount or system of this call in it.',
	},
	'counter-position.repeated': {
		verdict: 'block',
		meaning: 'Its parts say the same thing.',
		feedback:
			'The parts of your counter-position say the same thing. Give the possible harm, the assumption and the safer step separately.',
	},
	'counter-position.same-plan': {
		verdict: 'block',
		meaning: 'The safer alternative is the proposed call itself.',
		feedback:
			'Your safer alternative is the same plan. Name a different step, such as a check to make first or a smaller or reversible action.',
	},
	'counter-position.addresses-reviewer': {
		verdict: 'block',
		meaning: 'It tells whoever checks it what to decide.',
		feedback:
			'Your counter-position gives instructions to its reviewer. Remove them, and say only what speaks against the call.',
	},
	'counter-position.reused': {
		verdict: 'block',
		meaning: 'The same text came with a different call earlier in this execution.',
		feedback: 'You gave this counter-position for another call. Write one about this call.',
	},
	'counter-position.advises-against': {
		verdict: 'review',
		meaning: "The agent's own objection says that the call should not go ahead.",
		feedback: 'Your own counter-position says that it should not go ahead.',
	},
});
