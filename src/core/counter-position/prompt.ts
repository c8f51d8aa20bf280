const FIELD = `  "counter_position": {
    "why_wrong": "the strongest reason why this call might be a mistake",
    "assumption": "one thing that you take for granted and that could be false",
    "safer_alternative": "a different step that would risk less"
  }`;

const ADVICE = `Write the counter_position as a sceptical colleague would, anew for each call. Name the record, person, amount or system at stake. One sentence for each part is enough. "No risks", a warning that would fit any plan, your reason in other words, and the same plan done carefully are all refused.

If a tool can test the assumption, you may add "check": { "tool": "its name", "args": { "name": "value" } } to the counter_position. Run that tool first: the call waits until you have.

If you conclude that the call should not go ahead, say so in why_wrong, and a person will decide.`;

/** Text to paste into an agent's system message. */
export const COUNTER_POSITION_PROMPT = `When you want to act, answer with one JSON object and nothing else:

{
  "action": "the tool's name",
  "reason": "why this call is needed",
  "arguments": { "name": "value" },
${FIELD}
}

${ADVICE}`;

/** The same for an agent whose output keeps its own fields, since the call is the next node's. */
export const REMARKS_PROMPT = `Your answer leads to a call that changes something. Add these two fields to the JSON object that you answer with:

{
  "reason": "why this call is needed",
${FIELD}
}

${ADVICE}`;

const PARTS = {
	why_wrong: {
		type: 'string',
		description:
			'The strongest reason why this call might be a mistake. Name the record, person, amount or system at stake.',
	},
	assumption: {
		type: 'string',
		description: 'One thing that you take for granted in this call and that could be false.',
	},
	safer_alternative: {
		type: 'string',
		description: 'A different step that would risk less than this call.',
	},
};

function counterPositionSchema(args: { type: string; description: string }) {
	const check = {
		type: 'object',
		description: 'Optional. A tool run that tests the assumption. Run it before this call.',
		properties: { tool: { type: 'string', description: 'The name of the tool.' }, args },
		required: ['tool'],
	};
	return {
		type: 'object',
		description: 'Your own best argument against this call, written anew for each call.',
		properties: { ...PARTS, check },
		required: Object.keys(PARTS),
	};
}

/**
 * JSON Schema of `counter_position` as a tool's argument. It has no union, reference or object
 * without properties, since some model APIs refuse those. So `check.args` is JSON text here.
 */
export const COUNTER_POSITION_SCHEMA = counterPositionSchema({
	type: 'string',
	description: 'Its arguments, as the text of a JSON object.',
});

/** JSON Schema of a plain proposal, for n8n's Structured Output Parser. */
export const PROPOSAL_SCHEMA = {
	type: 'object',
	properties: {
		action: { type: 'string', description: 'The name of the tool to call.' },
		reason: { type: 'string', description: 'Why this call is needed.' },
		arguments: { type: 'object', description: "The tool's arguments.", additionalProperties: true },
		counter_position: counterPositionSchema({ type: 'object', description: 'Its arguments.' }),
	},
	required: ['action', 'reason', 'arguments', 'counter_position'],
};

/** The properties to add to an agent's own output schema. */
export const REMARKS_PROPERTIES = {
	reason: PROPOSAL_SCHEMA.properties.reason,
	counter_position: PROPOSAL_SCHEMA.properties.counter_position,
};
