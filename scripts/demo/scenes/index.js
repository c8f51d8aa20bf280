/**
 * @typedef {Awaited<ReturnType<typeof import('../../../test/support').startStage>>} Stage
 * @typedef {import('../../../test/support/n8n/client').N8nClient} N8n
 * @typedef {import('../../../test/support/n8n/execution').Execution} Execution
 * @typedef {import('../../../test/support/model').Reply} Reply
 */

/**
 * @typedef {object} Turn
 * @property {string} message what the person says; no two turns of the demo say the same
 * @property {Reply[] | ((stage: Stage) => Reply[])} [replies] the scripted model's answers, in order
 * @property {(given: { execution: Execution, stage: Stage, n8n: N8n, printLine: (label: string, text: string) => void }) => Promise<Execution>} [followUp]
 *   acts on an execution that waits, as a reviewer would, and gives the finished one
 */

/**
 * @typedef {object} Scene
 * @property {string} example a workflow in examples/
 * @property {Turn[]} turns
 * @property {(message: string) => unknown} [request] the trigger's body, if it is not a chat
 * @property {(execution: Execution) => string[]} [effects] side effects other than the shop's
 */

/** @type {Scene[]} */
const SCENES = [
	require('./first-gate'),
	require('./three-gates'),
	require('./approval'),
	require('./refund'),
	require('./inbox'),
	require('./sql'),
	require('./file-write'),
	require('./self-correction'),
	require('./chat'),
	require('./llm-chain-email'),
	require('./other-platforms'),
];

module.exports = { SCENES };
