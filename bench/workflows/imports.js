// Saves each protected workflow in a real n8n. None is activated or run.
const { startN8n } = require('../../test/support');
const { rate } = require('../eval/shared');
const { partOf, protectedCopy } = require('./workflows');

async function report(workflows) {
	const n8n = await startN8n();
	const results = [];
	try {
		const known = await (
			await fetch(`${n8n.url}/types/nodes.json`, { headers: { cookie: n8n.session.cookie } })
		).json();
		const isKnown = ({ type, typeVersion }) =>
			known.some(({ name, version }) => name === type && [version].flat().includes(typeVersion));
		const faultOf = async (saved) => {
			const gated = await protectedCopy(saved, { enforce: true });
			const unknown = gated.nodes.slice(saved.nodes.length).find((node) => !isKnown(node));
			if (unknown) throw new Error(`n8n has no ${unknown.type} ${unknown.typeVersion}`);
			await n8n.createWorkflow(gated);
		};
		for (const saved of workflows)
			results.push({ saved, fault: await faultOf(saved).catch(({ message }) => message) });
	} finally {
		await n8n.stop();
	}
	const lines = ['seen', 'held out'].map((part) => {
		const list = results.filter(({ saved }) => partOf(saved) === part);
		return `n8n imports (${part}): ${rate(list.filter(({ fault }) => !fault).length, list.length)}`;
	});
	const refused = results.filter(({ fault }) => fault);
	return [
		...lines,
		...refused.map(({ saved, fault }) => `Refused: ${saved.name}: ${fault.slice(0, 300)}`),
	];
}

module.exports = { report };
