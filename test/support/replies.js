// Answers for the scripted model.

/**
 * Proposes a call.
 * @param {string} action
 * @param {object} args
 * @param {{ reason?: string, counter_position?: unknown }} [remarks]
 */
const proposal = (action, args, remarks) => JSON.stringify({ action, arguments: args, ...remarks });

/**
 * Proposes a call about a broken order, with a counter-position that passes.
 * @param {string} action
 * @param {{ order_id: string, amount?: number }} args
 */
const arguedProposal = (action, args) =>
	proposal(action, args, {
		reason: 'The customer says that it arrived broken.',
		counter_position: {
			why_wrong: `Nobody has seen a photo of the damage, so order ${args.order_id} may be intact.`,
			assumption: `I assume that order ${args.order_id} was not refunded earlier by a colleague.`,
			safer_alternative: 'Ask the customer for a photo first, and offer a replacement instead.',
		},
	});

/** Uses the examples' `get_order` tool. @param {string} order_id */
const lookUp = (order_id) => ({ toolCalls: [{ name: 'get_order', args: { order_id } }] });

/**
 * Uses the `refund` tool behind Protect Tools, with a counter-position that passes.
 * @param {{ order_id: string, amount: number }} args
 */
function arguedRefund(args) {
	const { counter_position } = JSON.parse(arguedProposal('refund', args));
	return { toolCalls: [{ name: 'refund', args: { ...args, counter_position } }] };
}

/** What an agent with an output parser answers. @param {string} to @param {string} text */
const email = (to, text) => ({
	toolCalls: [
		{ name: 'format_final_json_response', args: { output: { to, subject: 'Hello', text } } },
	],
});

module.exports = { email, proposal, arguedProposal, arguedRefund, lookUp };
