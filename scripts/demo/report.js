const { name: PACKAGE } = require('../../package.json');

const LABEL_WIDTH = 26;

/** @typedef {[label: string, text: string]} Line */

/**
 * What each gate decided, in the order in which the gates ran.
 * @param {import('./scenes').Execution} execution
 * @returns {Line[]}
 */
function decisionsOf(execution) {
	const runs = execution.nodes
		.filter(({ type }) => type.startsWith(`${PACKAGE}.`))
		.flatMap(({ name: node }) => execution.runs(node).map((run) => ({ node, run })))
		// The index starts again after a wait.
		.sort(
			({ run: a }, { run: b }) => a.startTime - b.startTime || a.executionIndex - b.executionIndex,
		);
	return runs.flatMap(({ node, run }) =>
		// Protect Tools has no field of its own, so this shows what it told the agent of a stopped call.
		(run.data?.main ?? run.data?.ai_tool ?? [])
			.flatMap((items) => items ?? [])
			.flatMap(({ json }) => Object(json.gate).summary ?? json.error ?? [])
			.map((summary) => /** @type {Line} */ ([node, summary])),
	);
}

/**
 * What really happened, as the stand-ins saw it.
 * @param {import('./scenes').Stage} stage
 * @param {string[]} [others] the side effects that the scene itself has seen
 * @returns {Line[]}
 */
function effectsOf({ shop, slack, smtp }, others = []) {
	const effects = [
		...shop.writes().map(({ method, path, text }) => `${method} ${path} ${text}`),
		...others,
	];
	const messages = [
		...slack.messages.map(({ channel }) => `Slack ${channel}`),
		...smtp.messages.map(({ recipients, subject }) => `email to ${recipients} (${subject})`),
	];
	/** @type {Line[]} */
	const lines = [['Side effect', effects.join('; ') || 'none']];
	if (messages.length > 0) lines.push(['Messages sent', messages.join(', ')]);
	return lines;
}

/**
 * @param {string} label
 * @param {string} text may come from a model, so it gets no control over the terminal
 */
function printLine(label, text) {
	console.log(`    ${label.padEnd(LABEL_WIDTH)}${text.replace(/\p{Cc}+/gu, ' ')}`);
}

module.exports = { decisionsOf, effectsOf, printLine };
