const { parse } = require('flatted');

/** What each node of one execution put out. */
class Execution {
	/** @param {{ id: string, status: string, data: string, workflowData: import('../workflow').Workflow }} stored */
	constructor({ id, status, data, workflowData }) {
		this.id = id;
		this.status = status;
		this.nodes = workflowData.nodes;
		/** @type {import('n8n-workflow').IRunExecutionData} */
		const { resultData, executionData } = parse(data);
		this.result = resultData;
		/** n8n 1 saves the status first, so for a moment the data can be from before the end. */
		this.isStale =
			(status === 'success' && Boolean(executionData?.nodeExecutionStack.length)) ||
			(status === 'waiting' && Object.keys(resultData.runData).length === 0);
		/** What stopped the execution, if anything did. */
		this.error = this.result.error;
	}

	/**
	 * Every run of a node, with its time, hints, error and data. Empty if the node never ran.
	 * @param {string} node
	 */
	runs(node) {
		return this.result.runData[node] ?? [];
	}

	/**
	 * The items that left a node by one output, over all its runs.
	 * @param {string} node
	 */
	items(node, output = 0) {
		return this.runs(node).flatMap((run) => run.data?.main?.[output] ?? []);
	}

	/**
	 * The `json` of those items.
	 * @param {string} node
	 * @returns {any[]}
	 */
	json(node, output = 0) {
		return this.items(node, output).map((item) => item.json);
	}
}

module.exports = { Execution };
