const { gate, workflow } = require('../../test/support');
const { EVIDENCE, rulesFor } = require('./work');

const withPolicy = (type, policy, parameters) =>
	gate(type, {
		policySource: 'json',
		policyJson: JSON.stringify({ version: 1, ...policy }),
		...parameters,
	});

function threeGates() {
	const policy = { tools: [{ ...rulesFor('refund'), risk: 'medium', evidence: EVIDENCE }] };
	return {
		A: withPolicy('requireCounterPosition', policy),
		B: withPolicy('evidenceGate', policy, { evidenceSource: 'field' }),
		C: withPolicy('enforceToolCall', policy),
	};
}

/** A workflow that runs nodes A, B and C, and answers its webhook with C's first output. */
function inARow(nodes, settings) {
	const built = workflow(nodes, ['Items > A > B > C'], { settings });
	built.nodes[0].parameters.responseMode = 'lastNode';
	return built;
}

module.exports = { inARow, threeGates, withPolicy };
