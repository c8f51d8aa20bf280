const { gateWith, workflow } = require('../../test/support');
const { EVIDENCE, rulesFor } = require('./work');

function threeGates() {
	const policy = {
		version: 1,
		tools: [{ ...rulesFor('refund'), risk: 'medium', evidence: EVIDENCE }],
	};
	return {
		A: gateWith('requireCounterPosition', policy),
		B: gateWith('evidenceGate', policy),
		C: gateWith('enforceToolCall', policy),
	};
}

/** A workflow that runs nodes A, B and C, and answers its webhook with C's first output. */
function inARow(nodes, settings) {
	const built = workflow(nodes, ['Items > A > B > C'], { settings });
	built.nodes[0].parameters.responseMode = 'lastNode';
	return built;
}

module.exports = { inARow, threeGates };
