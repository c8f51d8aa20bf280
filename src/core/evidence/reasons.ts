import { defineReasons } from '../../base/finding';

export const reasons = defineReasons({
	'evidence.no-source': {
		verdict: 'abstain',
		meaning:
			'A check needed tool runs, but the item comes from no agent and carries no record of any.',
		feedback: 'Your tool runs were not recorded, so this could not be checked.',
	},
	'evidence.unreadable': {
		verdict: 'abstain',
		meaning: 'The record of tool runs is in no known format.',
		feedback: 'Your tool runs could not be read, so this could not be checked.',
	},
	'evidence.no-output': {
		verdict: 'abstain',
		meaning:
			'The item holds neither a proposal nor a reply, or only the notice that the agent was stopped.',
		feedback: 'You gave no answer.',
	},
	'evidence.argument-missing': {
		verdict: 'abstain',
		meaning: 'The call lacks an argument that an evidence rule is about.',
		feedback: 'An argument that has to be checked is missing.',
	},
	'evidence.ungrounded': {
		verdict: 'abstain',
		meaning: "A `grounded` argument's value stands in no earlier successful result.",
		feedback: 'Look the value up with a tool, and use it exactly as the tool returns it.',
	},
	'evidence.run-missing': {
		verdict: 'abstain',
		meaning: 'A run that `requires` asks for is not on record.',
		feedback: 'Look the record up first.',
	},
	'evidence.run-failed': {
		verdict: 'abstain',
		meaning: 'The latest run that matches a `requires` rule failed.',
		feedback: 'The lookup that this depends on failed. Run it again.',
	},
	'evidence.stale': {
		verdict: 'abstain',
		meaning: 'The required run is older than `maxAgeSeconds`, or its age is unknown.',
		feedback: 'The lookup that this depends on is out of date. Run it again.',
	},
	'evidence.result-mismatch': {
		verdict: 'block',
		meaning: "The required run's result does not fit the rule's `result` schema.",
		feedback: 'What the lookup showed does not permit this call.',
	},
	'evidence.comparison-failed': {
		verdict: 'block',
		meaning: "A `compare` rule does not hold for the required run's result.",
		feedback: 'The call does not agree with what the lookup showed.',
	},
	'evidence.not-comparable': {
		verdict: 'abstain',
		meaning: 'One side of a `compare` rule is missing, or the two sides cannot be put in order.',
		feedback: 'The call could not be compared with what the lookup showed.',
	},
	'evidence.assumption-untested': {
		verdict: 'abstain',
		meaning: 'The counter-position names a `check`, and no such run has succeeded.',
		feedback: 'Run the check that your counter-position names, then propose the call again.',
	},
	'evidence.not-called': {
		verdict: 'abstain',
		meaning: 'A tool in `mustCall` has no successful run.',
		feedback: 'Use your tools before you answer.',
	},
	'claim.no-run': {
		verdict: 'abstain',
		meaning: 'The text says that something was done, and no write run of that kind is on record.',
		feedback:
			'You said that something was done, but no tool did it. Do it, or say that it is not done.',
	},
	'claim.run-failed': {
		verdict: 'block',
		meaning: 'The text says that something was done, and the run that would have done it failed.',
		feedback:
			'You said that something was done, but the tool failed. Try again, or say that it failed.',
	},
	'claim.unknown-identifier': {
		verdict: 'abstain',
		meaning: 'A claim of finished work names an identifier that is in no successful run.',
		feedback: 'Name only identifiers that your tools returned or acted on.',
	},
	'claim.imitated-run': {
		verdict: 'abstain',
		meaning: 'The reply imitates the log of a tool run, and no such run is on record.',
		feedback: 'You wrote out a tool run instead of making it. Call the tool.',
	},
	'value.unknown-identifier': {
		verdict: 'abstain',
		meaning:
			"With `checkValues`: an identifier in the reply is not in the runs, the user's messages or the trusted values.",
		feedback: 'Name only identifiers that your tools returned or that the user gave.',
	},
	'value.unknown-amount': {
		verdict: 'abstain',
		meaning:
			"With `checkValues`: an amount of money in the reply is not in the runs, the user's messages or the trusted values, and does not follow from them.",
		feedback: 'State only amounts that your tools returned, or show how you worked them out.',
	},
	'source.not-retrieved': {
		verdict: 'block',
		meaning: 'The reply cites a source that no successful run returned.',
		feedback: 'Cite only sources that you retrieved.',
	},
	'source.misquoted': {
		verdict: 'block',
		meaning: 'A quotation is not in the source that it is credited to, or in any retrieved text.',
		feedback: 'Quote your sources word for word, or drop the quotation marks.',
	},
	'source.too-few': {
		verdict: 'abstain',
		meaning: 'The reply rests on fewer sources than `minSources`.',
		feedback: 'The answer rests on too few sources. Search again, or say that you do not know.',
	},
	'source.low-score': {
		verdict: 'abstain',
		meaning: 'The sources score below `minScore`, or carry no score.',
		feedback: 'The sources are not relevant enough. Search again, or say that you do not know.',
	},
	'source.no-answer': {
		verdict: 'abstain',
		meaning: 'The agent says that it does not know. This is an honest answer, not a fault.',
		feedback: 'You said that you do not know. Do not guess.',
	},
});
