import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'tool.unlisted': {
		verdict: 'block',
		meaning: 'The policy does not list the tool. `unlistedTools` sets the verdict.',
		feedback: 'This tool is not permitted. Check the spelling of its name, or use another.',
	},
	'tool.blocked': {
		verdict: 'block',
		meaning: "The tool's `decision` is `block`.",
		feedback: 'This tool is not permitted. Use another, or tell the user.',
	},
	'tool.review': {
		verdict: 'review',
		meaning: "The tool's `decision` is `review`.",
		feedback: 'This tool always needs approval.',
	},
	'tool.not-a-read': {
		verdict: 'block',
		meaning:
			"The tool's `effect` is `read`, but the supplied query, command or method does more. Where that cannot be told, the verdict is `review`.",
		feedback: 'This tool may only read. Send a call that changes nothing.',
	},
	'tool.not-called': {
		verdict: 'block',
		meaning: 'The agent answered without calling a tool that `mustCall` names.',
		feedback: 'Call the required tool before you answer.',
	},
	'schema.invalid': {
		verdict: 'block',
		meaning: "The arguments do not fit the tool's JSON Schema.",
		feedback: "The arguments do not fit the tool's schema.",
	},
	'schema.unusable': {
		verdict: 'block',
		meaning:
			'The schema could not be applied: a `$ref` leads nowhere, or a pattern ran out of time.',
		feedback: 'The arguments could not be checked.',
	},
	'argument.unlisted': {
		verdict: 'block',
		meaning:
			'Neither the schema nor a guard names an argument, and `unlistedArguments` is `block`.',
		feedback: 'Remove the arguments that the tool does not take.',
	},
});
