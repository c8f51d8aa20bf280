const { name: PACKAGE } = require('../../../package.json');

const EXAMPLE_FOLDER = '/home/node/.n8n-files';

/** Plays one turn of an example, and tells what came of it. */
async function play(stage, flow, { body, replies }) {
	stage.reset();
	stage.model.play(JSON.parse(JSON.stringify(replies).replaceAll(EXAMPLE_FOLDER, stage.folder)));
	const execution = await flow.run(body, stage.headers);
	const ran = execution.nodes.filter(({ name }) => execution.runs(name).length > 0);
	const itemsByOutput = ({ name }) => [0, 1, 2, 3, 4].map((n) => execution.items(name, n).length);
	return {
		status: execution.status,
		ran: ran.map(({ name }) => name),
		gates: Object.fromEntries(
			ran
				.filter(({ type }) => type.startsWith(PACKAGE))
				.map((node) => [node.name, itemsByOutput(node).join(' ')]),
		),
		writes: stage.shop.writes().map(({ method, path, text }) => `${method} ${path} ${text}`),
	};
}

module.exports = { play };
