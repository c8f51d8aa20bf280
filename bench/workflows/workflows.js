const { createHash } = require('node:crypto');
const { workflowsIn } = require('../../dist/src/workflows/export');
const { Collection } = require('../../dist/src/workflows/graph/collection');
const { protectWorkflow } = require('../../dist/src/workflows/protect');
const { scanWorkflow } = require('../../dist/src/workflows/scan');
const { readAll } = require('../eval/shared');

/** A third is held out by a hash of the name. The code was written without a look at it. */
function partOf({ name }) {
	return createHash('sha256')
		.update(name ?? '')
		.digest()
		.readUInt32BE() %
		3 ===
		0
		? 'held out'
		: 'seen';
}

/** A protected copy. */
async function protectedCopy(saved, options) {
	const copy = structuredClone(saved);
	await protectWorkflow(copy, options);
	return copy;
}

async function findingsIn(saved) {
	const workflows = workflowsIn(saved);
	return scanWorkflow(await Collection.of(workflows), workflows[0]);
}

module.exports = { findingsIn, partOf, protectedCopy, readWorkflows: readAll };
