// What 10,000 decisions cost in hashes, receipts and a signed commit alone, with nothing read or checked.
const { callDigest, digest } = require('../../dist/src/base/digest');
const { newId } = require('../../dist/src/base/id');
const { signReceipt } = require('../../dist/src/core/receipt/receipt');
const { openStore } = require('../../dist/src/store/open');
const { scratchFolder, timed } = require('./measure');
const { refund } = require('./work');

const CALLS = Array.from({ length: 10_000 }, (_, index) => ({
	name: 'refund',
	args: refund(index).arguments,
}));
const [gate, node, executionId] = ['enforceToolCall', 'Node', '1'];
const workflow = { id: 'w'.repeat(16), name: 'Benchmark' };
const policyDigest = digest({});
const checks = ['allowlist', 'schema', 'guards'];

function recordAndReceipt(call, time, key) {
	const [callId, hash] = [newId(), callDigest(call)];
	const receipt = {
		version: 1,
		gate,
		node,
		verdict: 'allow',
		enforced: true,
		checks,
		callId,
		callDigest: hash,
		executionId,
		time,
		signature: '',
	};
	return {
		receipt: signReceipt(receipt, undefined, key),
		record: {
			version: 1,
			id: newId(),
			time,
			kind: 'decision',
			workflow,
			executionId,
			node,
			gate,
			callId,
			call,
			callDigest: hash,
			policyDigest,
			verdict: 'allow',
			enforced: true,
			reasons: [],
		},
	};
}

/** A contestant that does only that, in this process. */
async function recordsAlone() {
	const store = await openStore({ folder: scratchFolder() });
	return () =>
		timed(() => {
			const time = new Date().toISOString();
			const made = CALLS.map((call) => recordAndReceipt(call, time, store.receiptKeys[0]));
			return store.commit({ records: made.map(({ record }) => record) });
		});
}

module.exports = { recordsAlone };
